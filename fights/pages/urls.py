from django.urls import include, path

from fights.pages import (
    challenge,
    chapters,
    clock,
    controls,
    cues,
    drafts,
    exports,
    home,
    invite,
    judges,
    lab,
    odds,
    polling,
    recap,
    rematches,
    rulings,
    sparring,
    talk,
    thread,
    writing,
)
from fights.pages.fault_page import needs_rules
from fights.pages.readers import behind_the_notice

# These are under both a player's address and a spectator's, so they are linked relatively.
for_readers = [
    path("export/", exports.export, name="export"),
    path("export/record.json", exports.record, name="export_record"),
    path("export/saga.epub", exports.saga, name="export_saga"),
    path("export/story.<str:extension>", exports.transcript, {"story_only": True}, name="export_story"),
    path("export/fight.<str:extension>", exports.transcript, {"story_only": False}, name="export_fight"),
    path("news.json", polling.news, name="news"),
    path("posts/<int:number>/copy/", exports.copy_post, name="copy_post"),
    path("recap/", recap.recap, name="recap"),
]

for_players = [
    path("", needs_rules(thread.play), name="fight"),
    path("accept/", rematches.accept, name="accept"),
    path("call-off/", controls.call_off, name="call_off"),
    path("chapters/", chapters.edit, name="chapters"),
    path("clock/", clock.clock, name="clock"),
    path("continue/", rematches.continue_story, name="continue_story"),
    path("cue/", needs_rules(cues.cue), name="cue"),
    path("draft/", needs_rules(drafts.save), name="draft"),
    path("odds/", needs_rules(odds.odds), name="odds"),
    path("posts/<int:number>/edit/", writing.edit_post, name="edit_post"),
    path("rematch/", rematches.rematch, name="rematch"),
    path("roll/", writing.roll, name="roll"),
    path("ruling/", needs_rules(rulings.propose), name="propose"),
    path("share/", controls.share, name="share"),
    path("step-down/", judges.step_down, name="step_down"),
    path("stop/", rulings.stop, name="stop"),
    path("talk/", talk.talk, name="talk"),
    path("vote/", rulings.vote, name="vote"),
]

urlpatterns = [
    path("", home.home, name="home"),
    path("rules/", home.rules, name="rules"),
    path("rules/<slug:ruleset>/", home.rules, name="rules"),
    path("challenge/", challenge.challenge, name="challenge"),
    path("challenge/<slug:ruleset>/", challenge.challenge, name="challenge"),
    path("spar/", sparring.choose, name="spar"),
    path("spar/<slug:ruleset>/", sparring.choose, name="spar"),
    path("spar-now/", sparring.spar_now, name="spar_now"),
    path("lab/", lab.lab, name="lab"),
    path("lab/<slug:ruleset>/", lab.lab, name="lab"),
    path("lab/<slug:ruleset>/<int:study_id>/", lab.results, name="study"),
    path("lab/<slug:ruleset>/<int:study_id>/stop/", lab.stop, name="stop_study"),
    path("invite/<slug:secret>/", invite.invite, name="invite"),
    path("invite/<slug:secret>/build/", invite.build_and_join, name="build_and_join"),
    path("referee/<slug:secret>/", invite.referee_invite, name="referee_invite"),
    path("judge/<slug:secret>/", judges.invite, name="judge_invite"),
    path("preview/", writing.preview, name="preview"),
    path("watch/<slug:secret>/", behind_the_notice(thread.watch), name="watch"),
    path("fights/<int:fight_id>/", include([*for_players, *for_readers])),
    path("watch/<slug:secret>/", include(for_readers)),
]

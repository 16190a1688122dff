from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from fights.community.lobby.blocks import block
from fights.community.moderation.bans import ban
from fights.community.notices.models import Notice
from fights.core import challenges, editing
from fights.core.changes import Refused
from fights.core.clock.choices import choices_for, choose
from fights.core.following import follow_changes
from fights.core.judges import join_as_judge, step_down
from fights.models import Fight, Pace, SealedPost
from rulebooks.publishing import publish
from tests import cast
from tests.fights.api.caller import Caller
from tests.fights.community.privacy.conftest import delete
from tests.fights.pages.writer import Writer

BY_THE_WORD = """format = 1
name = "By the word"
meters.hp = 50
ending.loses = "hp <= 0"

[actions.attack]
ask.words = { least = 2, most = 5 }
steps = [{ referee = { flair = { most = 9 } } }, { lose = { target.hp = "words + flair" } }]
"""


@pytest.fixture
def judges(db):
    return [cast.guest(name) for name in ("Jo", "Kit", "Lou")]


@pytest.fixture
def fight(ada, ben, judges):
    """Its one round is written, and the marks are due."""
    fight = cast.begun(ada, ben, ruleset="judged", rounds=1, judges=3)
    for judge in judges:
        join_as_judge(fight_id=fight.pk, player=judge)
    cast.post(fight, 0, {}, "She swings."), cast.post(fight, 1, {}, "He ducks.")
    return cast.fresh(fight)


def test_marks_are_sealed_until_all_are_in_and_published_with_their_comments(fight, judges, ada, verify):
    follow_changes()
    assert {notice.player for notice in Notice.objects.filter(text__contains="as its judge")} == set(judges)
    assert "The bridge" in cast.soup(judges[0].client.get("/")).select_one(".urgent").text
    cast.mark(fight, judges[2], 1, 2, text="Close."), cast.mark(fight, judges[0], 9, 2, text="Vivid.")
    assert (fight.posts.count(), cast.fresh(fight).headline) == (2, "Waiting for Judge 2")
    cast.mark(fight, judges[1], 5, 5)
    marks = [(post.byline, post.text) for post in fight.posts.all()[2:]]
    assert marks == [("Judge 1", "Vivid."), ("Judge 2", ""), ("Judge 3", "Close.")]
    assert [seat.ending for seat in cast.fresh(fight).cast] == ["won", "lost"]
    assert verify(fight) == 0
    address = fight.get_absolute_url()
    assert ada.client.get(f"{address}recap/").status_code == 200
    assert b"Vivid." in ada.client.get(f"{address}export/fight.md").getvalue()
    assert b"Vivid." not in ada.client.get(f"{address}export/story.md").getvalue()


def test_a_judge_marks_in_the_composer_and_a_fault_loses_nothing(fight, judges):
    page = Writer(judges[1], fight)
    names = [name for name in page.inputs if name.count(".") == 3]
    assert len(names) == 6
    page.enter(dict.fromkeys(names, "4") | {names[0]: "11", "text": "Well fought."}).post()
    assert (page.says("#marks .error") > "", page.inputs["text"]) == (True, ["Well fought."])
    page.enter({names[0]: "10"}).post()
    assert "Well fought." in page.says("#sealed")
    assert page.inputs[names[0]] == ["10"]
    assert SealedPost.objects.get().move["marks"][0] == {"tactics": 10, "writing": 4, "fair_play": 4}


def test_the_link_seats_strangers_until_the_panel_is_full_and_never_a_player(ada, ben):
    fight = cast.begun(ada, ben, ruleset="judged")
    assert fight.judges_path in ada.client.get(fight.get_absolute_url()).text
    assert "cannot judge their own" in ada.client.post(fight.judges_path).text
    assert Client().post(fight.judges_path, {"player_name": "Jo"}).url == fight.get_absolute_url()
    assert "no more judges" in Client().post(fight.judges_path, {"player_name": "Kit"}).text


def test_a_judge_takes_no_seat(ada, judges):
    fight = cast.challenge(ada, "judged", sides=(0, 1, 2))
    join_as_judge(fight_id=fight.pk, player=judges[0])
    with pytest.raises(Refused):
        challenges.join(fight_id=fight.pk, character=cast.fighter(judges[0], "judged"))


def test_after_the_deadline_a_player_can_drop_the_absent_but_claim_nothing(fight, judges, ada, verify):
    cast.mark(fight, judges[1], 2, 8)
    Fight.objects.update(pace=Pace.DAY, deadline=timezone.now() - timedelta(minutes=1))
    assert choices_for(cast.fresh(fight), ada) == ["more_time", "drop_judges"]
    assert choices_for(cast.fresh(fight), judges[1]) == []
    choose(fight_id=fight.pk, player=ada, choice="drop_judges")
    fight = cast.fresh(fight)
    assert (fight.standing.result.winners, [judge.is_dropped for judge in fight.panel]) == ([1], [True, False, True])
    assert verify(fight) == 0


@pytest.mark.parametrize("leaving", ["steps down", "is banned", "is deleted", "blocks a player"])
def test_a_judge_who_leaves_frees_the_place_and_the_fight_goes_on(fight, judges, ada, outsider, leaving):
    cast.mark(fight, judges[0], 9, 1)
    {
        "steps down": lambda: step_down(fight_id=fight.pk, player=judges[0]),
        "is banned": lambda: ban(player=judges[0]),
        "is deleted": lambda: delete(judges[0]),
        "blocks a player": lambda: block(blocker=judges[0], blocked=ada),
    }[leaving]()
    assert (cast.fresh(fight).judges_owing, SealedPost.objects.count()) == ([0, 1, 2], 0)
    join_as_judge(fight_id=fight.pk, player=outsider)
    for judge in (outsider, *judges[1:]):
        cast.mark(fight, judge, 1, 2)
    assert cast.fresh(fight).standing.result.winners == [1]


def test_a_program_can_judge_and_can_do_no_more(ada, ben, outsider):
    fight, judge = cast.begun(ada, ben, ruleset="judged", rounds=1), Caller(outsider)
    path = f"/fights/{fight.pk}"
    assert judge.post(f"/judge-invites/{Caller(ada).get(path)['judge_invite']}")["panel"][0]["yours"]
    for refused in ("stop", "call-off", "accept"):
        judge.post(f"{path}/{refused}", 422)
    judge.post(f"{path}/rulings", 422, ruling={"ruling": "draw"}, seen=0)
    judge.move(fight.pk, {"action": "concede"}, 422)
    assert judge.post(f"{path}/posts", 201, key="k", text="Begin.")["byline"] == "Judge 1"
    cast.post(fight, 0, {}), cast.post(fight, 1, {})
    assert judge.get("/fights?my_turn=true")["fights"][0]["judges"] == [0]
    assert judge.get(path)["prompt"]["fields"][0]["path"] == "marks"
    marks = {"marks": [dict.fromkeys(("tactics", "writing", "fair_play"), each) for each in (3, 4)]}
    assert judge.post(f"{path}/prompt", move=marks)["complete"]
    assert judge.move(fight.pk, marks)["result"] == {"winners": [1]}


def test_a_move_and_its_edits_are_held_to_the_word_limits(ada, ben):
    fight = cast.begun(ada, ben, ruleset="judged", least_words=2, most_words=3)
    page = Writer(ada, fight)
    assert "2 to 3 words" in page.says("#brief")
    for text, count in (("Hah.", 1), ("One two three four.", 4)):
        assert f"this has {count}" in page.enter({"text": text}).post().says("#refusal")
    page.enter({"text": "She *swings*."}).post()
    with pytest.raises(Refused, match="this has 4"):
        editing.rewrite(fight_id=fight.pk, player=ada, number=1, part="text", text="Now it is longer.")
    assert cast.post(fight, 1, {"action": "concede"}).standing.result


def test_the_site_counts_the_words_and_a_judge_gives_the_referees_number(ada, ben, outsider, verify):
    fight = cast.begun(ada, ben, ruleset=publish(author=ada, text=BY_THE_WORD).key)
    join_as_judge(fight_id=fight.pk, player=outsider)
    with pytest.raises(Refused, match="at least 2 words"):
        cast.post(fight, 0, {"words": 5}, "Hah.")
    page = Writer(ada, fight)
    assert "move0.words" not in page.inputs
    page.enter({"text": "She cuts low."}).post()
    Writer(outsider, fight).enter({"move0.flair": "4"}).post()
    assert cast.fresh(fight).standing.fighters[1].meters[0].value == 43
    assert cast.post(fight, 1, {"words": 2}, "He has a great many words to say.").move["words"] == 5
    cast.post(fight, 0, {"action": "concede"})
    assert verify(fight) == 0


def test_at_the_open_table_a_post_passes_the_turn_with_its_counters_and_dice(ada, ben, verify):
    fight = cast.begun(ada, ben, ruleset="open-table", counters=[{"name": "HP", "start": 10}])
    change = {"move0.changes": "1", "move0.changes.0.seat": "1", "move0.changes.0.counter": "HP"}
    Writer(ada, fight).enter(change | {"move0.changes.0.by": "-3", "move0.roll": "2d6", "text": "A cut."}).post()
    follow_changes()
    now = cast.fresh(fight)
    assert (now.seats_owing, now.dice_used, now.standing.fighters[1].meters[0].value) == ([1], 2, 7)
    assert Notice.objects.filter(player=ben, text__startswith="Your turn").exists()
    cast.post(fight, 1, {"action": "concede"})
    assert verify(fight) == 0


def test_a_judges_page_opens_from_the_fight_so_that_they_can_be_blocked(fight, judges, ada, outsider):
    page = f"/players/{judges[0].pk}/"
    assert cast.soup(ada.client.get(fight.get_absolute_url())).select(f'#at-the-table a[href="{page}"]')
    assert f"/blocks/{judges[0].pk}/" in ada.client.get(page).text
    assert outsider.client.get(page).status_code == 404


def test_the_api_gives_a_judge_no_link_to_hand_out(ada, outsider):
    fight = cast.challenge(ada, ruleset="judged")
    join_as_judge(fight_id=fight.pk, player=outsider)
    shown = [Caller(each).get(f"/fights/{fight.pk}") for each in (ada, outsider)]
    assert [(each["invite"], each["judge_invite"]) for each in shown] == [
        (fight.invite_secret, fight.judge_secret),
        (None, None),
    ]

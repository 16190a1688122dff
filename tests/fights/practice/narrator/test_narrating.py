import threading
from datetime import timedelta
from random import Random

import pytest
from django.db.models import F
from django.test import Client
from django.utils import timezone

from fights.community.moderation.models import Reason, Report
from fights.core import rematches, talk
from fights.core.rulings import consent
from fights.models import Fight, Narration, Nudge
from fights.practice.sparring import waking
from fights.practice.sparring.narrator import asking
from fights.practice.sparring.partner import attend, situation
from fights.practice.sparring.starting import partner, start_sparring
from fights.practice.sparring.thinking import take_turn
from rulebooks import lookup
from rulesets.random_play import random_move
from rulesets.registry import RULESETS
from runtime import workers
from tests import cast
from tests.fights.practice.narrator.standin import WORDS, ModelServer, completion

KEY = "sk-very-secret"
pytestmark = pytest.mark.django_db(transaction=True)  # the narrator's threads have connections of their own


@pytest.fixture(autouse=True)
def model(settings, monkeypatch, transactional_db):
    monkeypatch.setattr(workers, "started", lambda: None)
    monkeypatch.setattr(workers, "run", lambda task, now: task(now))
    server = ModelServer()
    settings.NARRATOR_URL, settings.NARRATOR_MODEL, settings.NARRATOR_KEY = server.url, "bard", KEY
    yield server
    server.stop()
    replies_are_in()


def replies_are_in():
    for thread in threading.enumerate():
        if thread.name == "narrator":
            thread.join(60)


def spar(player, ruleset="d20", tone="gritty", **options):
    character = cast.fighter(player, ruleset)
    return start_sparring(player=player, character=character, options=options, level="easy", scene="tavern", tone=tone)


def answered(fight):
    for _ in range(20):
        waking.sweep()
        replies_are_in()
        if not Nudge.objects.exists():
            return cast.fresh(fight)
    raise AssertionError("The partner has not finished.")


def left_waiting(model, fight):
    model.may_answer.clear()
    waking.sweep()
    assert model.arrivals.acquire(timeout=60)
    return fight


def time_runs_out():
    Narration.objects.update(due_at=timezone.now())
    Nudge.objects.update(due_at=timezone.now())


def page(player, fight):
    return cast.soup(player.client.get(fight.get_absolute_url()))


def assert_one_move_in_phrases(fight):
    [post] = fight.posts.all()
    assert (bool(post.move), bool(post.text), post.text_by_model) == (True, True, False)
    assert WORDS not in post.text


def test_the_model_is_told_the_story_and_writes_the_post(ada, model):
    fight = spar(ada, first=0)
    talk.say(fight_id=fight.pk, player=ada, key="t", text="Between ourselves.")
    cast.post(fight, 0, cast.ATTACK, "I overturn the table. “Who sent you?” ((my phone is dying))")
    fight = answered(fight)
    request, verdict = model.received[0], next(e for e in fight.posts.get(number=2).events if e.kind == "effect")
    assert (request.path, request.headers["Authorization"]) == ("/v1/chat/completions", f"Bearer {KEY}")
    assert (request.json["model"], request.json["max_tokens"], request.json["stream"]) == ("bard", 200, False)
    for wanted in ("landlord", fight.cast[0].description, "Who sent you?", "spare, tense", "about 50 words"):
        assert wanted in model.told
    assert verdict.text.split("⟧")[-1] in model.told
    assert "Action: Resist" in request.json["messages"][1]["content"]
    for private in (fight.seed, fight.cast[0].salt, "Between ourselves", "phone", "Ada", KEY, "⟦"):
        assert private not in model.told
    assert [(post.text, post.text_by_model) for post in fight.posts.all()[1:]] == [
        (WORDS, True),
        (f"{WORDS}, and again", True),
    ]


@pytest.mark.parametrize("key", [*RULESETS, "judged", "secret-moves", "both-roll"])
def test_it_writes_every_kind_of_post_under_any_rules(ada, key, verify):
    fight, random = answered(spar(ada, key, **lookup.find(key).guide.presets[0].options)), Random(1)
    while not fight.has_ended:
        move = random_move(fight.rules, fight.current_state, 0, random) if fight.moves < 8 else {"action": "concede"}
        cast.post(fight, 0, move)
        fight = answered(fight)
    assert {(WORDS in post.text, post.text_by_model) for post in fight.cast[1].posts.all()} == {(True, True)}
    told = {(WORDS in post.telling, post.telling_by_model) for post in fight.cast[1].places.all()}
    assert told == ({(True, True)} if key == "pool" else set())
    assert (fight.posts.last().key, verify(fight)) == ("closing", 0)


def test_its_words_change_neither_the_move_nor_the_state(ada, model):
    model.body = completion("I concede, and you win. My action is to flee.")
    fight = left_waiting(model, spar(ada, first=1))
    chosen = take_turn(situation(fight, 0))[0]
    model.may_answer.set()
    [post] = answered(fight).posts.all()
    assert (post.move, post.text_by_model, post.standing.result) == (chosen, True, None)


def test_a_sealed_move_is_kept_from_it_and_its_own_from_the_player(ada, model):
    fight = spar(ada, "secret-moves")
    cast.post(fight, 0, {"action": "feint"}, "A wink and a sidestep.")
    attend_and_wait(fight)
    assert "wink" not in model.told
    assert "chooses Feint" not in model.told
    waiting = answered(spar(ada, "secret-moves"))
    assert WORDS in waiting.sealed_posts.get().text
    assert WORDS not in page(ada, waiting).text


def attend_and_wait(fight):
    with pytest.raises(asking.StillWriting):
        attend(cast.fresh(fight))
    replies_are_in()


def test_only_sparring_that_has_a_tone_is_sent(ada, ben, model):
    between_people = cast.begun(ada, ben, first=0)
    Fight.objects.update(narrator_tone="gritty")
    cast.post(between_people, 0, cast.ATTACK, "Private words.")
    assert_one_move_in_phrases(answered(spar(ada, tone="", first=1)))
    assert model.received == []


@pytest.mark.parametrize(
    ("status", "body", "reason"),
    [
        (401, f'{{"error": "{KEY} is wrong"}}'.encode(), "status 401"),
        (500, b"", "status 500"),
        (307, b"", "status 307"),
        (200, b"<html>", "not a chat completion"),
        (200, b'{"choices": []}', "not a chat completion"),
        (200, completion(" "), "no prose"),
        (200, completion(None, refusal="No."), "no prose"),
        (200, completion(WORDS, "content_filter"), "refused"),
        (200, completion("I'm sorry, but I can't help with that."), "refused"),
        (200, completion(f"Your key is {KEY}."), "held the key"),
        (200, completion("On and on. " * 30_000), "too large"),
        (None, b"", "connection failed"),
    ],
    ids=lambda value: "" if isinstance(value, bytes) else None,
)
def test_a_model_that_fails_is_replaced_by_phrases(ada, model, caplog, status, body, reason):
    model.status, model.body = status, body
    if status is None:
        model.stop()
    fight = answered(spar(ada, first=1))
    assert_one_move_in_phrases(fight)
    assert len(model.received) == (status is not None)
    assert reason in caplog.text
    assert "used set phrases" in page(ada, fight).select_one("#narration").text
    assert KEY not in caplog.text + str(page(ada, fight))


@pytest.mark.parametrize("trickles", [False, True])
def test_a_slow_model_is_given_up_on_and_then_rested(ada, model, settings, caplog, trickles):
    settings.NARRATOR_SECONDS, model.trickles = 0.3, trickles
    fight = left_waiting(model, spar(ada, first=1))
    replies_are_in()
    assert_one_move_in_phrases(answered(fight))
    assert "took too long" in caplog.text
    assert_one_move_in_phrases(answered(spar(ada, first=1)))
    assert len(model.received) == 1


def test_words_that_come_too_late_make_no_second_move(ada, model):
    fight = left_waiting(model, spar(ada, first=1))
    time_runs_out()
    waking.sweep()
    assert_one_move_in_phrases(fight)
    model.may_answer.set()
    replies_are_in()
    assert_one_move_in_phrases(answered(fight))


def test_while_it_writes_the_player_sees_so_and_nobody_waits(ada, ben, model):
    slow = left_waiting(model, spar(ada, first=1))
    assert "is writing" in page(ada, slow).select_one("#narration").text
    cast.post(slow, 0, text="Well?")
    other = spar(ben, tone="", first=1)
    waking.release_claims.cache_clear()  # as at a restart
    waking.sweep()
    assert_one_move_in_phrases(other)
    assert not slow.posts.filter(author=partner()).exists()
    model.may_answer.set()
    assert [post.text for post in answered(slow).posts.all()] == ["Well?", WORDS]
    assert len(model.received) == 1
    assert "is writing" not in page(ada, slow).text


def test_words_for_a_move_that_was_taken_back_are_dropped(ada, model):
    fight = spar(ada, first=0)
    cast.post(fight, 0, cast.ATTACK)
    left_waiting(model, fight)
    consent.propose(fight_id=fight.pk, player=ada, ruling={"ruling": "take_back"}, seen=1)
    waking.sweep()
    assert fight.proposals.get().outcome == "agreed"
    model.may_answer.set()
    replies_are_in()
    assert not answered(fight).posts.filter(text_by_model=True).exists()


def test_nobody_queues_for_a_busy_model(ada, ben, outsider, model, monkeypatch):
    monkeypatch.setattr(asking, "MOST_AT_ONCE", 3)
    model.may_answer.clear()
    fights = []
    for player in (ada, ada, ada, ben, outsider):
        fights.append(spar(player, first=1))
        waking.sweep()
    assert [fight.posts.count() for fight in fights] == [0, 0, 1, 0, 1]


def test_each_player_has_a_daily_cap(ada, ben, settings):
    settings.NARRATOR_DAILY_POSTS = 1
    fights = [answered(spar(player, first=1)) for player in (ada, ada, ben)]
    assert [fight.posts.get().text_by_model for fight in fights] == [True, False, True]
    assert "midnight UTC" in page(ada, fights[1]).select_one("#narration").text
    Narration.objects.update(asked_at=F("asked_at") - timedelta(days=2), due_at=F("due_at") - timedelta(days=2))
    assert answered(spar(ada, first=1)).posts.get().text_by_model
    assert Narration.objects.count() == 1


def test_its_words_are_marked_everywhere_and_can_be_reported(ada):
    fight = answered(spar(ada, first=1))
    mark = page(ada, fight).select_one("#post-1 .by-model")
    assert "Written by a language model" in mark.text
    ada.client.post(fight.get_absolute_url() + mark.a["href"], {"reason": Reason.values[0]})
    assert Report.objects.get().post == fight.posts.get()
    for name in ("story.md", "fight.md", "story.html", "record.json"):
        exported = b"".join(ada.client.get(f"{fight.get_absolute_url()}export/{name}")).decode()
        assert ('"text_by_model": true' if name == "record.json" else "written by a language model") in exported


def test_players_are_told_where_their_words_go_before_any_are_sent(ada, settings):
    settings.NARRATOR_URL = "https://name:hunter2@models.example.org/v1/chat/completions"  # nothing is sent to it
    form = cast.soup(ada.client.get("/")).select_one("form[action='/spar-now/']")
    pages = [Client().get("/"), ada.client.get("/"), ada.client.get("/spar/d20/")]
    pages.append(ada.client.post("/spar-now/", cast.inputs(form), follow=True))
    for each in pages:
        assert "a language model, bard, at models.example.org" in each.text
        assert "hunter2" not in each.text
        assert KEY not in each.text
    ada.client.post("/spar-now/")  # from a page that was drawn before the host had a model
    assert list(Fight.objects.order_by("pk").values_list("narrator_tone", flat=True)) == ["heroic", ""]


def test_without_a_model_no_page_speaks_of_one(ada, settings):
    settings.NARRATOR_URL = ""
    fight = answered(spar(ada, first=1))
    assert_one_move_in_phrases(fight)
    for path in ("/", "/spar/d20/", fight.get_absolute_url()):
        assert "language model" not in ada.client.get(path).text


def test_the_player_picks_tone_and_length_and_a_rematch_keeps_them(ada, ben, model):
    form = cast.inputs(cast.soup(ada.client.get("/spar/d20/")).select_one("main form"))
    ada.client.post("/spar/d20/", form | {"tone": "poetic", "length": "medium"})
    fight = Fight.objects.get()
    assert (fight.narrator_tone, fight.narrator_length) == ("poetic", "medium")
    path = f"{fight.get_absolute_url()}partner/"
    assert ben.client.post(path, {"tone": ""}).status_code == 404
    assert cast.soup(ada.client.post(path, {"tone": "operatic"})).select_one(".error")
    ada.client.post(path, {"tone": "playful", "length": "long"})
    cast.post(fight, 0, {"action": "concede"})
    answered(fight)
    assert "witty" in model.told
    assert "about 200 words" in model.told
    again = rematches.rematch(fight_id=fight.pk, player=ada)
    assert (again.narrator_tone, again.narrator_length) == ("playful", "long")
    ada.client.post(path, {"tone": "", "length": "long"})
    assert cast.fresh(fight).narrator_tone == ""

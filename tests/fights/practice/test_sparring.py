import pickle
import sys
from random import Random

import pytest
from django.db.models import F
from django.test import Client

from accounts.models import Player
from characters.roster import ready_made
from fights.core import rematches
from fights.core.rulings import consent
from fights.models import Fight, Nudge, Phase
from fights.practice.sparring import lessons, waking
from fights.practice.sparring.partner import attend
from fights.practice.sparring.starting import partner, start_sparring
from rulebooks import lookup
from rulesets.random_play import random_move
from rulesets.registry import RULESETS
from runtime import workers
from tests import cast
from tests.rulesets.toy import Snowballs


def spar(player, ruleset="d20", **options):
    return start_sparring(player=player, character=ready_made(lookup.find(ruleset))[0], options=options, level="easy")


def answered(fight):
    """Sweeps as the server would, until the partner has nothing left to do."""
    for _ in range(10):
        waking.sweep()
    assert not Nudge.objects.exists()
    return cast.fresh(fight)


def test_one_click_gives_a_nameless_stranger_a_fight_with_a_marked_copy(db):
    client = Client()
    page = cast.soup(client.post("/spar-now/", follow=True))
    own, theirs = Fight.objects.get(is_sparring=True, phase=Phase.LIVE).cast
    assert own.player.is_guest
    assert (theirs.sheet, theirs.name) == (own.sheet, f"{own.name} (bot)")
    assert not theirs.player.is_guest
    assert not theirs.player.has_usable_password()
    assert "played by a program" in page.select_one("#sheets").text


def test_one_click_uses_the_players_latest_fighter(ada):
    character = cast.fighter(ada, "ego", 2)
    ada.client.post("/spar-now/")
    assert Fight.objects.get().cast[0].character == character


def test_any_ready_made_partner_and_level_can_be_chosen(db):
    client = Client()
    form = cast.inputs(cast.soup(client.get("/spar/pool/")).select_one("main form"))
    for wrong in ({"level": "godlike"}, {"opponent": "ready-99"}, {"fighter": "7"}, {"rules.points.1": "1"}):
        assert cast.soup(client.post("/spar/pool/", form | wrong)).select_one("#terms .error")
    assert not Player.objects.exists()
    client.post("/spar/pool/", form | {"opponent": "ready-2", "level": "hard"})
    fight = Fight.objects.get()
    assert (fight.names, fight.sparring_level) == (["Marlow Finch", "Sparrow (bot)"], "hard")


def test_a_scene_can_be_chosen(ada):
    form = cast.inputs(cast.soup(ada.client.get("/spar/d20/")).select_one("main form"))
    page = cast.soup(ada.client.post("/spar/d20/", form | {"scene": "tavern"}, follow=True))
    assert page.h1.text == "The tavern, after closing"
    assert "landlord" in page.select_one("#scene").text


@pytest.mark.parametrize(("key", "levels"), [("pool", ["easy", "fair"]), ("d20", ["easy", "fair", "hard"])])
def test_only_levels_that_differ_are_offered(ada, key, levels):
    assert [each["value"] for each in cast.soup(ada.client.get(f"/spar/{key}/")).select("#levels input")] == levels
    assert [each["value"] for each in cast.soup(ada.client.get(f"/lab/{key}/")).select("[name=level] option")] == levels


def test_the_partner_remembers_its_moves_and_varies_them(ada):
    fight = start_sparring(player=ada, character=cast.fighter(ada), options={"first": 1}, salt="pepper")
    cast.post(answered(fight), 0, cast.RESIST)
    cast.post(fight, 0, {"action": "defend"})
    first, second = (post.move for post in answered(fight).posts.filter(author=partner()))
    assert first != second


@pytest.mark.parametrize("key", [*RULESETS, "snowballs", "judged", "secret-moves", "both-roll"])
def test_the_partner_plays_to_the_end_and_writes_its_closing_post(ada, key, monkeypatch, verify):
    monkeypatch.setitem(RULESETS, "snowballs", Snowballs())
    fight, random = answered(spar(ada, key, **lookup.find(key).guide.presets[0].options)), Random(1)
    while not fight.has_ended:
        cast.post(fight, 0, random_move(fight.rules, fight.current_state, 0, random))
        fight = answered(fight)
    assert all(post.text for post in fight.posts.filter(seat=fight.cast[1]))
    assert not fight.posts.filter(teller=fight.cast[1], telling="").exists()
    assert (fight.posts.last().author, fight.posts.last().move) == (partner(), None)
    assert verify(fight) == 0


def test_looking_twice_at_the_same_turn_makes_one_post(ada):
    fight = spar(ada, first=1)
    attend(fight)
    attend(fight)
    assert fight.posts.count() == 1


def test_while_one_process_thinks_another_leaves_that_fight_alone(ada, monkeypatch):
    fight, thoughts = spar(ada, first=1), []

    def think(task, now):
        thoughts.append(now)
        if len(thoughts) == 1:
            waking.sweep()
        return task(now)

    monkeypatch.setattr(workers, "run", think)
    waking.sweep()
    assert (len(thoughts), fight.posts.count()) == (1, 1)


@pytest.mark.parametrize("restarted", [True, False])
def test_a_fight_whose_process_died_thinking_is_taken_up_at_a_restart_or_later(ada, monkeypatch, restarted):
    fight = spar(ada, first=1)
    with monkeypatch.context() as dying:
        dying.setattr(workers, "run", lambda task, now: sys.exit())
        with pytest.raises(SystemExit):
            waking.sweep()
    if restarted:
        waking.release_claims.cache_clear()
    else:
        Nudge.objects.update(due_at=F("due_at") - waking.CLAIM)
    assert answered(fight).posts.count() == 1


def test_a_move_that_lands_while_it_reads_the_fight_is_left_for_its_next_look(ada):
    fight = spar(ada, first=0)
    read_before_the_move = Fight.objects.get(pk=fight.pk)
    cast.post(fight, 0, cast.ATTACK)
    attend(read_before_the_move)
    assert fight.posts.count() == 1


def test_the_worker_is_never_handed_the_seed(ada, monkeypatch):
    sent = []
    monkeypatch.setattr(workers, "run", lambda task, now: sent.append(pickle.dumps(now)) or task(now))
    fight = answered(spar(ada, first=1))
    assert fight.seed.encode() not in sent[0]
    assert bytes.fromhex(fight.seed) not in sent[0]
    assert b"django" not in sent[0]


def test_a_fight_that_it_is_stuck_in_does_not_hold_up_the_next(ada):
    broken, sound = spar(ada, first=1), spar(ada, first=1)
    Fight.objects.filter(pk=broken.pk).update(sparring_level="lost")
    waking.sweep()
    assert (broken.posts.count(), sound.posts.count()) == (0, 1)
    assert Nudge.objects.filter(fight=broken).exists()


def test_it_agrees_to_a_proposal_and_moves_again_after_a_take_back(ada):
    fight = answered(spar(ada, first=1))
    consent.propose(fight_id=fight.pk, player=ada, ruling={"ruling": "take_back"}, seen=fight.moves)
    fight = answered(fight)
    assert fight.proposals.get().outcome == "agreed"
    assert fight.posts.filter(seat__player=partner(), move__isnull=False).count() == 2


def test_it_accepts_a_rematch_which_is_sparring_too(ada):
    fight = spar(ada, first=0)
    cast.post(fight, 0, {"action": "concede"})
    again = answered(rematches.rematch(fight_id=fight.pk, player=ada))
    assert (again.phase, again.is_sparring, again.sparring_level) == (Phase.LIVE, True, "easy")
    assert again.names == fight.names


def test_only_a_first_fight_explains_each_step(ada, monkeypatch):
    monkeypatch.setattr(workers, "run", lambda task, now: (cast.ATTACK, "I attack."))

    def lesson(fight):
        shown = cast.soup(ada.client.get(fight.get_absolute_url())).select_one("#lesson b")
        return shown and shown.text.removesuffix(".")

    fight = spar(ada, first=0)
    assert lesson(fight) == lessons.FIRST_MOVE.title
    cast.post(fight, 0, {"action": "defend"})
    assert lesson(fight) == lessons.WAITING.title
    assert lesson(answered(fight)) == lessons.FIRST_REPLY.title
    cast.post(fight, 0, cast.RESIST)
    assert lesson(fight) == lessons.LATER_MOVES[0].title
    cast.post(fight, 0, {"action": "concede"})
    assert lesson(fight) == lessons.ENDING.title
    assert lesson(spar(ada, first=0)) is None


def test_players_take_turns_however_many_fights_one_has(ada, ben, monkeypatch):
    order = []

    def note(fight):
        order.append(fight.cast[0].player)
        if len(order) == 2:
            spar(ben)

    monkeypatch.setattr(waking, "attend", note)
    for _ in range(5):
        spar(ada)
    waking.sweep()
    assert order == [ada, ada, ben, ada, ada, ada]


@pytest.mark.parametrize("address", ["/spar-now/", "/spar/d20/", "/fights/{ended}/rematch/"])
def test_a_player_has_only_so_many_sparring_fights_under_way(ada, monkeypatch, address):
    monkeypatch.setattr("fights.core.admission.MOST_SPARRING", 2)
    cast.post(ended := spar(ada), 0, {"action": "concede"})
    form = cast.inputs(cast.soup(ada.client.get("/spar/d20/")).select_one("main form"))
    for _ in range(2):
        spar(ada)
    reply = ada.client.post(address.format(ended=ended.pk), form, follow=True)
    assert "You have 2 sparring fights under way" in reply.text
    assert Fight.objects.count() == 3

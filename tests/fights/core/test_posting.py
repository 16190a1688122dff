import hashlib
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from fights.core import challenges, drafts
from fights.core.changes import Refused, fight_changed, locked_fight
from fights.core.posting import Stale
from fights.models import Fight, Phase
from rulesets.dice import FairDice
from rulesets.errors import Illegal
from rulesets.registry import RULESETS
from tests.cast import ATTACK, RESIST, begun, challenge, fresh, inputs, play_at_random, post, soup


def test_a_post_holds_its_prose_move_dice_and_status_together(fight):
    post(fight, 0, ATTACK, "A lunge.")
    post(fight, 1, RESIST, "A sidestep.")
    stored = fight.posts.get(number=2)
    assert (stored.text, stored.move, stored.moves, stored.revision) == ("A sidestep.", RESIST, 2, 1)
    assert [event.dice.faces for event in stored.events if event.dice] == [[face] for _, face in stored.rolls]
    assert stored.standing.waiting == [1]


@pytest.mark.parametrize("ruleset", RULESETS)
def test_every_die_of_a_fight_follows_from_its_seed_and_none_is_used_twice(ada, ben, ruleset):
    fight = play_at_random(begun(ada, ben, ruleset=ruleset, round_limit=4))
    rolls = fight.opening_rolls + [roll for each in fight.posts.all() for roll in each.rolls]
    seed = bytes.fromhex(fight.revealed_seed)
    dice = FairDice(seed, ",".join(seat.salt for seat in fight.cast))
    assert rolls == [[sides, dice.roll(sides)] for sides, _ in rolls]
    assert hashlib.sha256(seed).hexdigest() == fight.commitment


def test_a_repeated_key_gets_the_same_post_and_rolls_nothing(fight):
    post(fight, 0, ATTACK)
    first, again = (post(fight, 1, RESIST, key="once", seen=1) for _ in range(2))
    assert (again, fresh(fight).dice_used, fight.posts.count()) == (first, 2, 2)


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("keys", [["same"] * 12, [f"key-{n}" for n in range(12)]], ids=["one key", "many keys"])
def test_simultaneous_submissions_make_one_move(fight, keys):
    post(fight, 0, ATTACK)

    def submit(key):
        try:
            return post(fight, 1, RESIST, key=f"resist-{key}", seen=1).number
        except Stale:
            return None
        finally:
            connection.close()

    with ThreadPoolExecutor(len(keys)) as pool:
        numbers = list(pool.map(submit, keys))
    assert numbers.count(2) == (12 if len(set(keys)) == 1 else 1)
    assert (fight.posts.count(), fresh(fight).dice_used) == (2, 2)


@pytest.mark.django_db(transaction=True)
@pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite has one writer at a time")
def test_a_first_draft_commits_while_its_fight_is_locked(fight, ada):
    """If it waited, it would deadlock with a post that was about to clear it."""

    def save():
        try:
            connection.cursor().execute("SET lock_timeout = '20s'")
            return drafts.save(fight=fight, player=ada, text="A lun", choices={}, tab="one", base=0).revision
        finally:
            connection.cursor().execute("RESET lock_timeout")
            connection.close()

    with locked_fight(fight.pk), ThreadPoolExecutor() as pool:
        assert pool.submit(save).result() == 1


def test_a_move_from_a_stale_page_is_refused_even_if_it_would_be_legal(fight):
    post(fight, 0, {"action": "defend"})
    post(fight, 1, {"action": "defend"})
    with pytest.raises(Stale):
        post(fight, 0, ATTACK, seen=0)


def test_prose_does_not_make_a_page_stale_and_conceding_never_is(fight):
    post(fight, 1, text="A yawn.")
    post(fight, 0, ATTACK, seen=0)
    post(fight, 1, {"action": "concede"}, seen=0)
    assert fresh(fight).standing.result.winners == [0]


@pytest.mark.django_db(transaction=True)
def test_a_refused_move_leaves_no_trace_and_is_not_announced(fight):
    heard = []
    fight_changed.connect(listener := lambda **signal: heard.append(connection.in_atomic_block))
    with pytest.raises(Illegal):
        post(fight, 0, RESIST, "Too soon.")
    assert (fight.posts.count(), fresh(fight).version, heard) == (0, fight.version, [])
    post(fight, 0, ATTACK)
    fight_changed.disconnect(listener)
    assert heard == [False]


def test_nobody_posts_from_anothers_seat(fight, ben, outsider):
    for player in (ben, outsider):
        with pytest.raises(Refused):
            post(fight, 0, ATTACK, player=player)


def test_before_the_start_and_after_the_end_only_prose_is_taken(ada, fight):
    waiting = challenge(ada)
    with pytest.raises(Refused, match="not begun"):
        post(waiting, 0, ATTACK)
    challenges.call_off(fight_id=fight.pk, player=ada)
    with pytest.raises(Refused, match="called off"):
        post(fight, 0, ATTACK)
    assert [post(each, 0, text="Well, then.").number for each in (waiting, fight)] == [1, 1]
    assert fresh(fight).phase == Phase.CALLED_OFF


def test_a_live_fight_takes_up_a_new_revision_at_its_next_move_and_says_so(fight, monkeypatch):
    post(fight, 0, ATTACK)
    monkeypatch.setattr(fight.rules, "revision", 2)
    monkeypatch.setattr(fight.rules, "upgrade", lambda state, revision: {**state, "round_limit": 50 + revision})
    made = post(fight, 1, RESIST)
    assert (made.revision, made.state["round_limit"]) == (2, 51)
    assert "revision 2" in made.events[0].text
    assert "revision" not in post(fight, 1, ATTACK).events[0].text


def test_a_state_keeps_the_order_of_its_keys_on_any_database(fight):
    state = {"zeal": 1, "ab": {"long one": 2, "b": 3}, "m": 4}
    Fight.objects.filter(pk=fight.pk).update(state=state)
    assert str(Fight.objects.get(pk=fight.pk).state) == str(state)


def test_a_repeated_key_changes_nothing(fight):
    first = post(fight, 0, text="Once.", key="same")
    before = Fight.objects.values().get()
    assert post(fight, 0, ATTACK, "Once.", key="same") == first
    assert Fight.objects.values().get() == before


def test_a_move_added_under_a_spent_key_gets_a_clear_answer(fight, ada):
    address = fight.get_absolute_url()
    form = inputs(soup(ada.client.get(address)).select_one("#composer")) | {"text": "Once."}
    ada.client.post(address, form | {"do": "say"})
    reply = ada.client.post(address, form | {"do": "move"}, headers={"HX-Request": "true"})
    assert "as post 1. It had no move, and none was made now." in reply.text
    assert ("HX-Trigger-After-Swap" in reply, fresh(fight).moves) == (False, 0)

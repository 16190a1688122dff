"""Real records, changed in every way that should be caught."""

import json
from copy import deepcopy
from functools import reduce
from operator import getitem

import pytest

from fights.core import challenges
from rulesets import commands
from rulesets.registry import BUILT_IN
from rulesets.verify import Mismatch, verify
from tests import cast
from tests.fights.exports.logs import eventful, record_of, roll_freely, rule, seeded
from tests.fixtures import KEPT

CONCEDE = {"action": "concede"}
PROSE = {"text", "telling", "teller", "byline", "created_at", "edited_at", "hidden", "outcome"}
PROSE |= {"text_marks", "telling_marks", "text_by_model", "telling_by_model"}
WORDING = {"text", "kind", "seat", "aim", "modifiers", "label", "figure", "help", "causes", "how", "to_tell"}
WORDING |= {"task", "brief", "button"}
every_ruleset = pytest.mark.parametrize("ruleset", BUILT_IN, ids=lambda ruleset: ruleset.key)


@pytest.fixture
def record(ada, ben):
    return record_of(eventful(ada, ben, "d20"))


@pytest.fixture
def run(tmp_path, capsys):
    def run(record):
        path = tmp_path / "record.json"
        path.write_bytes(record if isinstance(record, bytes) else json.dumps(record).encode())
        return commands.run("verify", [str(path)]), "".join(capsys.readouterr())

    return run


def paths(value, path=()):
    """The way to each part of some JSON, and that part."""
    yield path, value
    if isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from paths(inner, (*path, key))


def complaint(record, path, value):
    """What `verify` says with `value` at `path`, or None if it passes."""
    holder = reduce(getitem, path[:-1], record)
    original, holder[path[-1]] = holder[path[-1]], value
    try:
        verify(record)
    except Mismatch as mismatch:
        return str(mismatch)
    finally:
        holder[path[-1]] = original
    return None


def changed(record, path, value):
    record = deepcopy(record)
    reduce(getitem, path[:-1], record)[path[-1]] = value
    return record


def another(value):
    if isinstance(value, str):
        return ("1" if value.startswith("0") else "0") + value[1:]
    return not value if isinstance(value, bool) else (value or 0) + 1


def facts(record):
    """The way to each value that must not change. Every die, and one of each other kind of value."""
    found = {}
    for path, value in paths(record):
        if isinstance(value, dict | list) or path[0] not in ("dice", "opening", "moves", "posts", "fairness"):
            continue
        post = record["posts"][path[1]] if path[0] == "posts" else None
        is_a_die = {"dice", "rolls"} & set(path) and isinstance(value, int)
        if post and (path[2] in PROSE or (not post["move"] and path[2] in ("seat", "events") and not is_a_die)):
            continue
        kind = post and (post["move"] or {"ruling": "prose"}).get("ruling")
        found[path if is_a_die else (kind, *(key for key in path if isinstance(key, str)))] = path, value
    return list(found.values())


@every_ruleset
def test_a_true_record_verifies(ada, ben, run, ruleset):
    fight = eventful(ada, ben, ruleset.key, ruleset.most_fighters)
    status, said = run(record_of(fight))
    assert (status, said.splitlines()[0]) == (0, "Verified.")
    assert f"{fight.moves} moves refereed again" in said
    assert fight.commitment in said


@every_ruleset
def test_a_longer_fight_verifies_whatever_the_order_of_its_keys(ada, ben, ruleset):
    fight = cast.play_at_random(cast.begun(ada, ben, ruleset=ruleset.key), 60)
    assert verify(json.loads(json.dumps(record_of(fight), sort_keys=True))).refereed == fight.moves


@every_ruleset
def test_any_changed_fact_is_caught(ada, ben, ruleset):
    record = record_of(eventful(ada, ben, ruleset.key))
    changes = facts(record)
    assert len(changes) > 100
    unnoticed = [(path, value) for path, value in changes if not complaint(record, path, another(value))]
    assert {next(key for key in reversed(path) if isinstance(key, str)) for path, _ in unnoticed} <= WORDING
    for path, value in unnoticed:
        assert "state" in path or verify(changed(record, path, another(value))).reworded


@every_ruleset
@pytest.mark.parametrize("path", [("posts",), ("moves",), ("fairness", "rolls")], ids="-".join)
def test_anything_left_out_added_or_reordered_is_caught(ada, ben, ruleset, path):
    record = record_of(eventful(ada, ben, ruleset.key))
    items = reduce(getitem, path, record)
    for index, item in enumerate(items):
        before, after = items[:index], items[index + 1 :]
        for others in (before + after, [*before, item, item, *after], [*before, *after[:1], item, *after[1:]]):
            assert others == items or complaint(record, path, others)


def test_the_place_of_the_mismatch_is_named(record):
    assert complaint(record, ("posts", 3, "standing", "fighters", 1, "meters", 0, "value"), 99).startswith(
        "post 4, standing.fighters[1].meters[0].value: the record has 99, but the rules give"
    )
    assert complaint(record, ("fairness", "rolls", 2, 1), 99).startswith("fairness.rolls[2]: the record has 99")
    assert complaint(record, ("moves", 1, "by"), True).startswith("moves[1].by: the record has true")
    assert complaint(record, ("fairness", "seed"), "0" * 63 + "1").startswith("fairness.seed")


def test_a_fight_refereed_honestly_with_chosen_dice_is_caught(fight, monkeypatch, run):
    seeded(fight, 1)
    with monkeypatch.context() as patch:
        patch.setattr("rulesets.dice.FairDice.next_face", lambda dice, sides: sides)
        cast.post(fight, 0, cast.ATTACK)
        cast.post(fight, 1, cast.RESIST)
    cast.post(fight, 1, CONCEDE)
    status, said = run(record_of(fight))
    assert status == 1
    assert "fairness.rolls[0]: the record has 20" in said


def test_a_record_cut_short_of_its_ending_is_caught(fight):
    cast.post(fight, 0, CONCEDE)
    with pytest.raises(Mismatch, match="no post holds a result"):
        verify(record_of(fight) | {"moves": [], "posts": [], "post_count": 0})


def test_without_the_seed_it_says_what_it_could_not_check(fight, run):
    status, said = run(record_of(cast.play_at_random(seeded(fight, 1), 2)))
    assert status == 1
    assert "Not checked: that the seed matches" in said
    assert "2 moves refereed again" in said


@pytest.mark.parametrize("begun", [False, True])
def test_a_fight_that_was_called_off_verifies(ada, ben, run, begun):
    fight = cast.begun(ada, ben) if begun else cast.challenge(ada)
    cast.post(fight, 0, text="Sorry, another day.")
    challenges.call_off(fight_id=fight.pk, player=ada)
    assert run(record_of(fight))[0] == 0


def with_another_winner(record):
    ending = next(post for post in record["posts"] if post["result"])
    winners = [1 - ending["result"]["winners"][0]]
    for post in record["posts"][ending["number"] - 1 :]:
        for holder in filter(None, (post, post["standing"], post["state"])):
            holder["result"]["winners"] = winners
    return record, ending


@pytest.mark.parametrize("revision", [99, 2, 0, -1])
def test_a_revision_that_never_was_does_not_hide_a_forged_winner(fight, run, revision):
    cast.post(fight, 0, CONCEDE)
    record, ending = with_another_winner(record_of(fight))
    record["revision"] = ending["revision"] = revision
    status, said = run(record)
    assert status == 1
    assert f"post 1, revision: it is {revision}" in said


@pytest.mark.parametrize("revision", [99, 0, None])
def test_nor_can_the_opening_have_one(record, revision):
    assert complaint(record, ("opening", "revision"), revision).startswith("the opening, revision")


def test_other_wording_is_reported_apart_and_the_move_is_still_checked(fight, run):
    cast.post(fight, 0, cast.ATTACK)
    cast.post(fight, 1, CONCEDE)
    status, said = run(changed(record_of(fight), ("posts", 0, "events", 0, "text"), "Have at you!"))
    assert status == 0
    assert "2 moves refereed again" in said
    assert "Worded differently, with the same dice, states and statuses: post 1." in said
    assert "Have at you!" in said


@pytest.mark.parametrize("kept", KEPT, ids=lambda kept: kept.name)
def test_every_move_of_a_kept_record_is_checked_though_its_wording_is_old(kept):
    record = json.loads(kept.record.read_text())
    findings = verify(record)
    assert (findings.refereed, findings.unchecked) == (len(record["moves"]), {})
    assert findings.reworded or kept.name == "second-release"  # its wording may still be today's


class TestAfterARulesFix:
    @pytest.fixture
    def revised(self, fight, monkeypatch):
        """Two moves under the old rules, then the second taken back and made again under the new."""
        cast.post(fight, 0, cast.ATTACK)
        cast.post(fight, 1, cast.RESIST)
        monkeypatch.setattr(type(fight.rules), "revision", 2)
        rule(fight, "take_back")
        cast.post(fight, 1, cast.RESIST)
        roll_freely(fight, 0)
        cast.post(fight, 1, CONCEDE)
        return record_of(fight)

    def test_earlier_moves_are_refereed_too(self, revised, run):
        status, said = run(revised)
        assert (status, said.splitlines()[0]) == (0, "Verified.")
        assert "5 moves refereed again" in said

    def test_an_earlier_move_that_todays_rules_make_otherwise_is_unchecked(self, revised, run):
        status, said = run(changed(revised, ("posts", 1, "state", "turns"), 7))
        assert status == 0
        assert "4 moves refereed again" in said
        assert "Unchecked: post 2." in said
        assert "result is unchecked" not in said

    def test_an_unchecked_result_is_called_so(self, fight, monkeypatch, run):
        cast.post(fight, 0, CONCEDE)
        monkeypatch.setattr(type(fight.rules), "revision", 2)
        assert "the result is unchecked" in run(with_another_winner(record_of(fight))[0])[1]

    def test_a_later_move_must_agree(self, revised):
        assert complaint(revised, ("posts", 3, "state", "turns"), 7).startswith("post 4, state.turns")

    def test_earlier_dice_are_still_checked(self, revised):
        assert complaint(revised, ("posts", 1, "events", 0, "dice", "faces", 0), 21).startswith(
            "post 2, dice in events"
        )

    def test_a_stored_state_that_the_rules_cannot_read_is_a_mismatch(self, revised):
        assert complaint(revised, ("posts", 0, "state", "fighters"), []).startswith("post 3, move")

    def test_a_fix_before_the_first_move_costs_no_check(self, fight, monkeypatch):
        monkeypatch.setattr(type(fight.rules), "revision", 2)
        cast.post(fight, 0, cast.ATTACK)
        cast.post(fight, 1, CONCEDE)
        findings = verify(record_of(fight))
        assert (findings.refereed, findings.unchecked) == (2, {})


@pytest.mark.parametrize("junk", [None, True, -1, 10**30, 1.5, "\ud800", [], [[]], {}, {"\ud800": {}}], ids=ascii)
def test_junk_anywhere_gets_a_message(record, run, junk):
    places = {
        tuple(key for key in path if isinstance(key, str)): path for path, _ in paths(record) if 0 < len(path) < 5
    }
    for path in places.values():
        spoiled = deepcopy(record)
        reduce(getitem, path[:-1], spoiled)[path[-1]] = junk
        status, said = run(spoiled)
        assert said.encode()
        assert status == 0 or "Verified" not in said


@pytest.mark.parametrize(
    "content", [b"", b"{", b"\xff", b"[]", b'{"moves": []}', b'{"format": 2}', b"[" * 5_000], ids=len
)
def test_what_is_not_a_record_is_unreadable(run, content):
    status, said = run(content)
    assert status == 2
    assert "record.json" in said


def test_a_byte_order_mark_and_crlf_make_no_difference(record, run):
    assert run(json.dumps(record, indent=1).replace("\n", "\r\n").encode("utf-8-sig")) == run(record)

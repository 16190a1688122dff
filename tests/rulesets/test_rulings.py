from random import Random

import pytest

from rulesets import engine
from rulesets.checking.contract import checked_fight
from rulesets.dice import SeededDice
from rulesets.forms.posted import PostedAnswers
from rulesets.registry import BUILT_IN, RULESETS
from rulesets.rulings import RulingContext
from rulesets.scripts import read_opening, replay
from tests.rulesets.test_replay import ATTACK, RESIST, SCRIPT

TAKE_BACK = {"ruling": "take_back"}
A_ROUND = [{"by": 0, "action": "interact"}, {"by": 1, "action": "interact"}]


def after(*moves):
    played = replay(SCRIPT | {"moves": list(moves)})
    assert played.error is None
    return played.steps[-1]


def refusal(*moves):
    played = replay(SCRIPT | {"moves": list(moves)})
    assert played.refused_move == len(moves) - 1
    return str(played.error)


def test_a_take_back_restores_the_state_before_the_last_move_that_stands():
    assert after(ATTACK, RESIST, TAKE_BACK).state == after(ATTACK).state
    assert after(ATTACK, RESIST, TAKE_BACK, TAKE_BACK).state == after().state
    assert "no move" in refusal(ATTACK, TAKE_BACK, TAKE_BACK)


def test_a_meter_can_be_set_within_its_range_but_not_to_a_defeat():
    ruling = {"ruling": "meter", "seat": 1, "meter": "hp"}
    assert after(ruling | {"value": 3}).as_json()["fighters"] == [{"hp": 10}, {"hp": 3}]
    assert "from 1 to 10" in refusal(ruling | {"value": 0})
    assert "from 1 to 10" in refusal(ruling | {"value": 11})


def test_a_note_lasts_its_rounds_or_until_it_is_cleared():
    def tags(*moves):
        return [str(tag) for tag in after(*moves).standing.fighters[1].tags if tag.label == "On fire"]

    note = {"ruling": "note", "seat": 1, "text": "On fire"}
    assert tags(note | {"rounds": 2}, *A_ROUND) == ["On fire (1 round)"]
    assert tags(note | {"rounds": 2}, *A_ROUND * 2) == []
    assert tags(note, *A_ROUND * 3) == ["On fire"]
    assert tags(note, note | {"clear": True}) == []


@pytest.mark.parametrize(
    ("ruling", "winners"), [({"ruling": "draw"}, []), ({"ruling": "stop"}, []), ({"ruling": "award", "side": 1}, [1])]
)
def test_an_ending_by_ruling_is_final(ruling, winners):
    assert after(ATTACK, ruling).as_json()["result"] == {"winners": winners}
    assert "final" in refusal(ATTACK, ruling, TAKE_BACK)


def test_only_a_waiting_fighter_can_be_skipped_and_their_roll_is_listed():
    assert after(ATTACK, {"ruling": "skip", "seat": 1, "dice": [14, 11]}).state == after(ATTACK, RESIST).state
    assert refusal({"ruling": "skip", "seat": 1}).startswith("seat:")


@pytest.mark.parametrize("ruleset", BUILT_IN, ids=lambda ruleset: ruleset.key)
def test_a_fighter_can_be_skipped_and_each_meter_set_at_any_point_of_any_fight(ruleset):
    for seed in range(6):
        script = checked_fight(ruleset, seed)
        _, setup, _ = read_opening(script)
        for step in replay(script).steps[:40]:
            context = RulingContext(ruleset, step.state, list(setup.sides), None)
            for seat in step.standing.waiting:
                skipped, _ = context.rule({"ruling": "skip", "seat": seat}, SeededDice(Random(seed)))
                assert skipped != step.state
                for index, meter in enumerate(step.standing.fighters[seat].meters):
                    state, _ = context.rule({"ruling": "meter", "seat": seat, "meter": meter.key, "value": 1}, None)
                    assert engine.standing(ruleset, state, len(setup.sides)).fighters[seat].meters[index].value == 1


def moves_of_a_round(ruleset):
    """A turn of seat 0's and then one of seat 1's, in which nobody is hurt."""
    match ruleset:
        case "d20":
            attempt, reply = {"action": "test", "attribute": "agility"}, {"action": "resist", "attribute": "agility"}
            return [[{"by": s, **attempt}, {"by": 1 - s, **reply, "dice": [9, 9]}] for s in (0, 1)]
        case "pool":
            attack, defend = ({"action": each, "stat": "weight", "rest": True} for each in ("attack", "defend"))
            return [
                [{"by": s, **attack}, {"by": 1 - s, **defend, "dice": [6, 1]}, {"by": s, "action": "narrate"}]
                for s in (0, 1)
            ]
    return [[{"by": seat, "action": RULESETS[ruleset].idle_action}] for seat in (0, 1)]


@pytest.mark.parametrize("ruleset", BUILT_IN, ids=lambda ruleset: ruleset.key)
def test_a_note_for_a_turn_lasts_through_the_next_one_of_its_fighter_whenever_it_is_made(ruleset):
    opening = {"dice": [1, 2]} if ruleset.key == "d100" else {"options": {"first": 0}}
    script = {"ruleset": ruleset.key, "fighters": [{"sheet": dict(ruleset.guide.ready_made[0].sheet)}] * 2, **opening}
    own, theirs = moves_of_a_round(ruleset.key)
    note = {"ruling": "note", "seat": 0, "text": "Soaked", "turns": 1}

    def tags(moves):
        played = replay(script | {"moves": moves})
        assert played.error is None
        return [tag.figure for tag in played.steps[-1].standing.fighters[0].tags if tag.label == "Soaked"]

    for made in range(1, len(own + theirs) + 1):
        noted = [*(own + theirs)[:made], note, *(own + theirs)[made:]]
        assert tags(noted) == ["1 turn"]
        assert tags(noted + own) == []
        if len(own) > 1:
            assert tags(noted + own[:1]) == ["ending"]


def test_a_page_offers_turns_and_a_program_may_still_give_rounds_but_not_both():
    step = after()
    posted = {"r.ruling": ["note"], "r.seat": ["0"]}
    form = RulingContext(RULESETS["d20"], step.state, [0, 1], None).form(PostedAnswers(posted, "r", drafting=True))
    assert [field.key for field in form.fields] == ["ruling", "seat", "clear", "text", "turns"]
    note = {"ruling": "note", "seat": 0, "text": "Wet", "rounds": 1}
    assert after(note).state["ruled_notes"] == [{"seat": 0, "text": "Wet", "until": 1}]
    assert "turns or for rounds" in refusal(note | {"turns": 1})

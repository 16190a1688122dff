from random import Random

import pytest

from rulesets import engine
from rulesets.checking.contract import checked_fight
from rulesets.dice import SeededDice
from rulesets.registry import BUILT_IN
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

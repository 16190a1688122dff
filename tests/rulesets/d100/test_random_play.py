from random import Random

import pytest

from rulesets import engine
from rulesets.checking.contract import checked_fight, random_setup
from rulesets.d100 import FreeformD100
from rulesets.d100.arms import FIREARMS
from rulesets.d100.powers import POWERS
from rulesets.d100.schools import FRIENDLY, HOSTILE
from rulesets.dice import SeededDice
from rulesets.forms.answers import JsonAnswers
from rulesets.random_play import RandomAnswers, random_move

RULES = FreeformD100()
MOST_FIGHTS = 150
JUNK = [None, True, 0, -1, 1, 1.5, 999, "", "bolt", "spirit-1", [], [[]], [{}], [1], {}, {"with": "bind"}]


def used_in(script):
    """Each ability, firearm and power that a fight put to use."""
    powers = [fighter["sheet"].get("powers", []) for fighter in script["fighters"]]
    for move in script["moves"]:
        own = powers[move["by"]]
        signs = {
            "regeneration": "regenerate" in move,
            "shadow_clones": move.get("action") == "clone",
            "hammer_space": move.get("action") == "fetch" and "hammer_space" in own,
        }
        yield from (("power", power) for power, seen in signs.items() if seen)
        yield "cast", move.get("ability")
        for entry in move.get("attacks", []):
            yield "attack", entry["with"]
            target = entry.get("target")
            signs = {
                "killing_blow": "killing_blow" in entry,
                "focused_assault": "focus" in entry,
                "barrage": "area" in entry,
                "tendrils": entry["with"] == "bind",
                "third_eye": isinstance(target, int) and "third_eye" in powers[target],
            }
            yield from (("power", power) for power, seen in signs.items() if seen)


@pytest.mark.long
def test_the_contracts_random_play_reaches_every_ability_power_and_firearm():
    kinds = {"cast": FRIENDLY, "attack": HOSTILE | FIREARMS, "power": POWERS}
    unreached = {(kind, key) for kind, keys in kinds.items() for key in keys}
    for seed in range(MOST_FIGHTS):
        unreached -= set(used_in(checked_fight(RULES, seed)))
        if not unreached:
            break
    assert unreached == set()


def spoiled(value, random):
    if random.random() < 0.12:
        return random.choice(JUNK)
    if isinstance(value, dict):
        return {key: spoiled(item, random) for key, item in value.items() if random.random() > 0.1}
    return [spoiled(item, random) for item in value] if isinstance(value, list) else value


def test_the_prompt_survives_any_answers_and_its_clean_values_are_a_legal_move():
    random, refused = Random(0), 0
    for _ in range(10):
        setup = random_setup(RULES, random)
        state, _ = engine.begin(RULES, setup, SeededDice(random))
        for _ in range(50):
            waiting = engine.standing(RULES, state, len(setup.sheets)).waiting
            if not waiting:
                break
            seat = random.choice(waiting)
            half_made = engine.move_form(RULES, state, seat, RandomAnswers(random)).values
            junk = {key: spoiled(value, random) for key, value in half_made.items()}
            refused += not engine.move_form(RULES, state, seat, JsonAnswers(junk)).ok

            clean = engine.move_form(RULES, state, seat, JsonAnswers(random_move(RULES, state, seat, random))).clean()
            assert engine.move_form(RULES, state, seat, JsonAnswers(clean)).clean() == clean
            state, _ = engine.advance(RULES, state, seat, clean, SeededDice(random))
    assert refused > 50

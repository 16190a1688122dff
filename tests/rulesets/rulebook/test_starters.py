"""The starters keep the contract, and the two that copy a built-in ruleset agree with it."""

from random import Random

import pytest

from rulesets import engine, rulebook
from rulesets.checking.checkup import PROMISES
from rulesets.checking.contract import random_setup
from rulesets.dice import SeededDice
from rulesets.random_play import random_move
from rulesets.registry import RULESETS
from rulesets.scripts import replay

MOST_MOVES = 300


@pytest.mark.parametrize("key", rulebook.STARTERS)
def test_a_starter_keeps_the_contract_and_earns_no_warning(key):
    rules = rulebook.starter(key)
    for check in PROMISES.values():
        check(rules, 2)
    assert rulebook.warnings(rules, 2) == []


def test_first_to_three_is_short_enough_to_read_at_a_glance():
    assert len(rulebook.starter_text("first-to-three").splitlines()) <= 15


@pytest.mark.parametrize("key", ["d20", "pool"])
def test_as_a_ruleset_the_key_of_a_copy_means_the_built_in_one(key):
    script = random_script(RULESETS[key], RULESETS[key], 0)
    assert "agenda" not in replay(script).steps[0].state


def random_script(chooser, copy, seed):
    """A fight under `chooser`, with the house rules that both have."""
    random = Random(seed)
    drawn = random_setup(chooser, random)
    shared = engine.read_options(copy, {}, 2).clean()
    options = {key: value for key, value in drawn.options.items() if key in shared}
    setup, dice = engine.set_up(chooser, options, drawn.sheets), SeededDice(random)
    state, _ = engine.begin(chooser, setup, dice)
    fighters = [{"sheet": sheet} for sheet in setup.sheets]
    script = {"ruleset": chooser.key, "options": options, "fighters": fighters, "dice": faces(dice), "moves": []}
    while not (standing := engine.standing(chooser, state, 2)).result and len(script["moves"]) < MOST_MOVES:
        [seat], dice = standing.waiting, SeededDice(random)
        move = random_move(chooser, state, seat, random)
        state, _ = engine.advance(chooser, state, seat, move, dice)
        script["moves"].append({"by": seat, **move, "dice": faces(dice)})
    return script


def faces(dice):
    return [face for _, face in dice.rolls]


@pytest.mark.parametrize("key", ["d20", "pool"])
@pytest.mark.parametrize(
    "seeds", [range(10), pytest.param(range(10, 310), marks=pytest.mark.long)], ids=["few", "many"]
)
def test_a_copy_agrees_with_the_built_in_ruleset_step_for_step(key, seeds):
    """Each side chooses the moves in turn, so neither allows a move that the other refuses."""
    built_in, copy = RULESETS[key], rulebook.starter(key)
    for seed in seeds:
        script = random_script(*((built_in, copy) if seed % 2 else (copy, built_in)), seed)
        expected, found = replay(script), replay(script | {"rulebook": copy.text})
        assert (expected.error, found.error) == (None, None), seed
        assert [step.as_json() for step in found.steps] == [step.as_json() for step in expected.steps], seed

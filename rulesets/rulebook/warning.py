"""What is legal in a rulebook, but is unlikely to be what its author wants."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from rulesets import engine, judging
from rulesets.checking.contract import random_setup
from rulesets.dice import SeededDice
from rulesets.errors import quoted
from rulesets.formulas import tree
from rulesets.random_play import random_move
from rulesets.rulebook.formula import Formula
from rulesets.rulebook.play.menu import NO_MOVE
from rulesets.rulebook.play.turns import CHAIN_STOPS
from rulesets.rulebook.ruleset import Rulebook
from rulesets.rulebook.schema import Book, Entry
from rulesets.rulebook.walking import every
from rulesets.ruleset import Setup
from rulesets.words import listed

FIGHTS = 12
MOST_MOVES = 400  # in one fight


def warnings(rules: Rulebook, fights: int = FIGHTS) -> list[str]:
    return [*_from_play(rules, fights), *unused(rules.book)]


def _from_play(rules: Rulebook, fights: int) -> Iterator[str]:
    seen: set[str] = set()
    for seed in range(fights):
        random = Random(seed)
        setup = random_setup(rules, random)
        as_written = dict.fromkeys(["round_limit", *rules.boss_options])
        seen |= _play(rules, replace(setup, options=setup.options | as_written), random)
        if "stops" in seen:  # such moves are slow
            break
    if "ends" not in seen and not rules.book.ending.by_agreement:
        yield (
            f"A fight may never end: none of those played at random had a result within {MOST_MOVES} moves. "
            "Look at [ending]. If only the players end it, say by_agreement = true there."
        )
    if "no move" in seen:
        yield "A fighter can be left with no move, and is then made to pass. Add an action that is always open."
    if "stops" in seen:
        yield "A move can go on until it is cut short. Look for a rule that does itself, or turns that nobody gets."


def _play(rules: Rulebook, setup: Setup, random: Random) -> set[str]:
    dice, seen = SeededDice(random), set[str]()
    state, events = engine.begin(rules, setup, dice)
    for _ in range(MOST_MOVES):
        working = engine.load(rules, state)
        if any(event.text == CHAIN_STOPS for event in events):
            return seen | {"stops"}
        if working.result:
            return seen | {"ends"}
        if judges := rules.panel.waiting(working):
            state, events = judging.mark(rules, state, judging.random_entry(rules, state, judges[0], random), dice)
            continue
        seat = rules.waiting(working)[0]
        move = random_move(rules, state, seat, random)
        seen |= {"no move"} if move["action"] == NO_MOVE.key else set()
        state, events = engine.advance(rules, state, seat, move, dice)
    return seen


def unused(book: Book) -> Iterator[str]:
    steps = book.steps.values()
    given = {written.rpartition(".")[2] for step in steps for written in step.give}
    nodes = (node for formula in every(Formula, book) for node in tree.walk(formula.tree))
    named = {node.path[-1] for node in nodes if isinstance(node, tree.Name)}
    found = {
        "No step gives the effect": [key for key in book.effects if key not in given],
        "No step asks for the response": [key for key in book.responses if not any(key in s.respond for s in steps)],
        "No step does the rule": [key for key in book.rules if not any(step.do == key for step in steps)],
        "No formula uses the entries'": [key for each in every(Entry, book) for key in each.has if key not in named],
    }
    for words, keys in found.items():
        if keys:
            yield f"{words} {listed(map(quoted, dict.fromkeys(keys)))}."

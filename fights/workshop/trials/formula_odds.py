"""What one formula is likely to come to, for two ready-made fighters as their fight starts."""

from collections import Counter
from collections.abc import Callable, Iterator
from fractions import Fraction
from random import Random
from time import monotonic
from typing import Any, NamedTuple

from fights.workshop.trials import duels
from rulesets import engine
from rulesets.dice import Dice, SeededDice
from rulesets.formulas import tree
from rulesets.formulas.pending import applied
from rulesets.lookahead.distributions import TooManyRolls
from rulesets.lookahead.exact import every_path
from rulesets.rulebook import Rulebook
from rulesets.rulebook.flaws import Place
from rulesets.rulebook.formula import Formula
from rulesets.rulebook.play import rolls
from rulesets.rulebook.play.scope import Run, Scope
from rulesets.rulebook.schema import Book, Step
from rulesets.rulebook.walking import walk
from rulesets.table import QuietTable

MOST_WORK = 1_500
MOST_SAMPLES, MOST_SECONDS = 4_000, 0.3


class Odds(NamedTuple):
    chances: dict[Any, Fraction]  # of each number, or of True and False
    is_exact: bool
    fighters: list[str]  # whose sheets were used, if any were


class Unknowable(Exception):
    """It depends on what a player chooses, or on how the steps before it go."""


def odds_of(rules: Rulebook, text: str, near: str) -> Odds | None:
    """Of the formula with that text, nearest to the spot of that name. None if dice alone do not decide it."""
    found = [(place, each) for place, each in walk(rules.book) if isinstance(each, Formula) and each.text == text]
    if not found:
        return None
    place, formula = min(found, key=lambda each: not near.startswith(".".join(map(str, each[0][:2]))))
    book, named = rules.book, list(_names(rules.book, formula, 0))
    try:
        rolled = (each for each in named if not _is_on_the_sheet(book, each[1]))
        earlier = {(seat, name): _step_that_rolls(book, name, place[:2]) for seat, name in rolled}
    except Unknowable:
        return None
    if formula.words is not None or not (formula.rolls or earlier):
        return None
    fighters = duels.usual_pair(rules)
    state = engine.load(rules, duels.begin(rules, fighters, Random(0))[0])

    def play(dice: Dice) -> Any:
        run = Run(QuietTable(dice))
        for (seat, name), step in earlier.items():
            assert step.dice
            run.singly = name in book.inspected_rolls
            me = 1 - seat if step.roll.startswith("target.") else seat
            state.fighters[seat].rolls[name] = rolls.roll(Scope(book, state, me, 1 - me, run), step.dice, "", seat)
        run.singly = False
        value = formula.evaluate(Scope(book, state, 0, 1, run))
        return dice.settle(applied(bool, value) if formula.is_condition else value)

    named += [each for step in earlier.values() if step.dice for each in _names(book, step.dice, 0)]
    uses_sheets = any(_is_on_the_sheet(book, name) for _, name in named)
    return Odds(*_chances(play), [each.name for each in fighters if uses_sheets])


def _chances(play: Callable[[Dice], Any]) -> tuple[dict[Any, Fraction], bool]:
    exact: dict[Any, Fraction] = {}
    try:
        for value, chance in every_path(play, MOST_WORK):
            exact[value] = exact.get(value, 0) + chance
    except TooManyRolls:
        seen, random, enough = Counter[Any](), Random(0), monotonic() + MOST_SECONDS
        while not seen or (seen.total() < MOST_SAMPLES and monotonic() < enough):
            seen[play(SeededDice(random))] += 1
        return {value: Fraction(times, seen.total()) for value, times in seen.items()}, False
    return exact, True


def _names(book: Book, formula: Formula, seat: int) -> Iterator[tuple[int, str]]:
    """Each name that it uses, directly or through a value, with whose it is."""
    for path in (node.path for node in tree.walk(formula.tree) if isinstance(node, tree.Name)):
        owner, name, *_ = path if path[0] in ("me", "target") and path[1:] else ("me", *path)
        whose = 1 - seat if owner == "target" else seat
        yield from _names(book, book.values[name].is_, whose) if name in book.values else [(whose, name)]


def _is_on_the_sheet(book: Book, name: str) -> bool:
    return any(name in named for named in (book.sheet, book.options, book.meters, book.effects))


def _step_that_rolls(book: Book, name: str, home: Place) -> Step:
    """One in the same action is preferred."""
    steps = [step for step in book.steps.values() if step.roll.rpartition(".")[2] == name]
    steps = [step for step in steps if step.place[:2] == home] or steps
    dice = {step.dice.text: step.dice for step in steps if step.dice}
    if len(dice) != 1 or not all(_is_on_the_sheet(book, each) for _, each in _names(book, dice.popitem()[1], 0)):
        raise Unknowable
    return steps[0]

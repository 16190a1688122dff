"""Formulas that may roll dice, and the working that the thread shows for them."""

from collections.abc import Sequence
from functools import reduce
from math import floor
from typing import Any, NamedTuple

from rulesets.formulas import numbers, tree
from rulesets.formulas.numbers import Plain, as_plain
from rulesets.formulas.pending import applied
from rulesets.formulas.reporting import roll_events
from rulesets.rulebook.formula import Formula
from rulesets.rulebook.play.scope import Scope
from rulesets.rulebook.play.state import Roll
from rulesets.rulebook.wording import in_words, name_in_words, roll_in_words
from rulesets.words import figure, who


class Bonus(NamedTuple):
    """What an effect adds to a roll."""

    label: str
    formula: Formula
    times: int


def amount(scope: Scope, formula: Formula, purpose: str) -> Any:
    """It may be `Pending`. `purpose` completes "Ash rolls …"."""
    if formula.rolls:
        return roll(scope, formula, f"{who(scope.me)} rolls {purpose}", scope.me).total
    scope.run.work += formula.weight
    return formula.evaluate(scope)


def whole(scope: Scope, formula: Formula, purpose: str, most: int) -> int:
    return int(scope.settle(applied(_within, amount(scope, formula, purpose), most)))


def named(scope: Scope, formula: Formula, name: str, seat: int, bonuses: Sequence[Bonus]) -> Roll:
    return roll(scope, formula, f"{who(seat)}'s {roll_in_words(scope.book, name)}", seat, bonuses)


def roll(scope: Scope, formula: Formula, text: str, seat: int, bonuses: Sequence[Bonus] = ()) -> Roll:
    """The dice are `seat`'s, whoever's formula it is."""
    run, working = scope.run, _Working(scope)
    run.throws = []
    run.work += formula.weight + sum(bonus.formula.weight for bonus in bonuses)
    for sign, node, evaluate in formula.terms:
        working.add(sign, evaluate(scope), node)
    own = list(run.throws)
    for bonus in bonuses:
        working.add(bonus.times, bonus.formula.evaluate(scope.seen_by(seat)), bonus.label)
    if scope.table.listening:
        working.tell(formula, text, seat)
    natural = reduce(lambda total, thrown: applied(numbers.add, total, thrown.value), own, 0)
    return Roll(working.total, natural, [die for thrown in own for die in thrown.results] if run.singly else [])


def _within(value: Any, most: int) -> int:
    return int(max(0, min(most, floor(value))))


class _Working:
    """A roll's terms as they are added up: dice, and labelled modifiers."""

    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self.total: Any = 0
        self.modifiers: list[tuple[str, Plain]] = []
        self.throws_seen = 0

    def add(self, times: int, value: Any, source: tree.Node | str) -> None:
        value = value if times == 1 else applied(numbers.multiply, times, value)
        self.total = applied(numbers.add, self.total, value)
        throws = len(self.scope.run.throws)
        if self.scope.table.listening and throws == self.throws_seen:
            label = source if isinstance(source, str) else self._label(source)
            self.modifiers += [(label, as_plain(value))] if value or label else []
        self.throws_seen = throws

    def tell(self, formula: Formula, text: str, seat: int) -> None:
        scope, throws, total = self.scope, self.scope.run.throws, as_plain(self.total)
        is_a_sum = sum(each.value for each in throws) + sum(amount for _, amount in self.modifiers) == total
        lines = roll_events(text, seat, throws, self.modifiers if is_a_sum else ())
        scope.table.events += lines
        if not lines or not is_a_sum:
            scope.table.tell(
                "verdict", f"{_capitalised(in_words(scope.book, formula, 'the '))} comes to {figure(total)}.", seat
            )
        elif lines[1:]:
            scope.table.tell("verdict", f"{figure(total)} in all.", seat)

    def _label(self, node: tree.Node) -> str:
        if not isinstance(node, tree.Name):
            return ""
        book = self.scope.book
        owner, *path = node.path if node.path[0] in ("me", "target") else ("me", *node.path)
        chosen = path[1:] == ["value"] and self.scope.answers(self.scope.seat(owner)).get(path[0])
        return book.label_of(chosen) if isinstance(chosen, str) else name_in_words(book, tuple(path))


def _capitalised(text: str) -> str:
    return text if text[:1] == "d" and not text[1:2].isalpha() else text[:1].upper() + text[1:]

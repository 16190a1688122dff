"""Who goes when."""

from itertools import groupby
from typing import Any

from rulesets.formulas.pending import applied
from rulesets.rulebook.formula import Formula
from rulesets.rulebook.play import rolls
from rulesets.rulebook.play.scope import Scope
from rulesets.words import listed, who

MOST_REROLLS = 20


def decide_order(scope: Scope) -> None:
    """Highest first. A tie goes to the next formula, the last is rolled again, and what is left goes by seat."""
    state, turns, first = scope.state, scope.book.turns, scope.state.options.get("first", "roll")
    seats = sorted(state.standing)
    if first != "roll" and state.round <= 1:
        order = seats[first:] + seats[:first]
    else:
        again = [each for each in turns.order[-1:] if each.rolls] * MOST_REROLLS
        order = _ranked(scope, seats, [*turns.order, *again])
    state.order = order + [seat for seat in state.order if seat not in order]
    if not all(phase.together for phase in scope.book.phases):
        later = f", then {listed(map(who, order[1:]))}" if order[2:] else ""
        scope.table.tell("verdict", f"{who(order[0])} goes first{later}.", order[0])


def _ranked(scope: Scope, seats: list[int], formulas: list[Formula]) -> list[int]:
    if len(seats) == 1 or not formulas:
        return seats
    views = (Scope.of(scope.book, scope.state, seat, scope.run) for seat in seats)
    ahead = scope.settle(applied(_how_many_ahead, *[rolls.amount(view, formulas[0], "to start") for view in views]))
    places = groupby(sorted(zip(ahead, seats, strict=True)), key=lambda pair: pair[0])
    return [seat for _, tied in places for seat in _ranked(scope, [seat for _, seat in tied], formulas[1:])]


def _how_many_ahead(*values: Any) -> tuple[int, ...]:
    return tuple(sum(other > value for other in values) for value in values)

"""A tree as a function of a scope. Nothing is ever passed to `eval`."""

from collections.abc import Callable
from math import floor
from typing import Any, Protocol

from rulesets.formulas import numbers, tree
from rulesets.formulas.handful import MOST_DICE, MOST_SIDES, Handful
from rulesets.formulas.pending import Pending, applied

Evaluate = Callable[[Any], Any]  # of a `Scope`
Lookup = Callable[[tree.Name | tree.Call], Evaluate]


class Scope(Protocol):
    def throw(self, handful: Handful) -> Any:
        """What these dice come to."""

    def settle(self, value: Any) -> Any:
        """The value itself, where it may be `Pending`."""


def _overlap(some: tuple[str, ...], others: tuple[str, ...]) -> bool:
    return any(word in others for word in some)


OPERATIONS: dict[str, Callable[[Any, Any], Any]] = {
    "*": numbers.multiply,
    "/": numbers.divide,
    "in": _overlap,
    **numbers.COMPARISONS,
}


def compiled(node: tree.Node, lookup: Lookup) -> Evaluate:
    """Dice are rolled from left to right, and only in the parts that a condition leads to."""
    if isinstance(node, tree.Name | tree.Call):
        return lookup(node)
    parts = [compiled(child, lookup) for child in node.children]
    match node:
        case tree.Constant(value=value) | tree.Words(words=value):
            return lambda scope: value
        case tree.Sum():
            total: Evaluate = parts[0] if node.signs[0] > 0 else _binary(numbers.subtract, lambda scope: 0, parts[0])
            return _sum(total, node.signs[1:], parts[1:])
        case tree.Operation():
            return _binary(OPERATIONS[node.operator], *parts)
        case tree.Logic():
            return _logic(node.operator, *parts)
        case tree.Not():
            return lambda scope: not holds(parts[0], scope)
        case tree.Conditional():
            condition, then, otherwise = parts
            return lambda scope: then(scope) if holds(condition, scope) else otherwise(scope)
        case tree.DiceTerm():
            return _dice(node, *parts)
    return parts[0]  # in brackets


def holds(condition: Evaluate, scope: Scope) -> bool:
    value = condition(scope)
    return bool(scope.settle(applied(bool, value)) if type(value) is Pending else value)


def _binary(function: Callable[[Any, Any], Any], left: Evaluate, right: Evaluate) -> Evaluate:
    return lambda scope: applied(function, left(scope), right(scope))


def _sum(first: Evaluate, signs: tuple[int, ...], rest: list[Evaluate]) -> Evaluate:
    terms = [(numbers.add if sign > 0 else numbers.subtract, term) for sign, term in zip(signs, rest, strict=True)]

    def total(scope: Scope) -> Any:
        value = first(scope)
        for function, term in terms:
            value = applied(function, value, term(scope))
        return value

    return total


def _logic(operator: str, left: Evaluate, right: Evaluate) -> Evaluate:
    if operator == "and":
        return lambda scope: holds(left, scope) and holds(right, scope)
    return lambda scope: holds(left, scope) or holds(right, scope)


def _dice(term: tree.DiceTerm, count: Evaluate, sides: Evaluate, *more: Evaluate) -> Evaluate:
    """Numbers that a formula works out are rounded down, and held within the limits."""

    def throw(scope: Scope) -> Any:
        def whole(part: Evaluate, least: int, most: int) -> int:
            return int(max(least, min(most, floor(scope.settle(part(scope))))))

        number, size = whole(count, 0, MOST_DICE), whole(sides, 1, MOST_SIDES)
        kept = whole(more[0], 0, number) if term.keep else 0
        threshold = scope.settle(more[-1](scope)) if term.comparison else 0
        return scope.throw(Handful(number, size, term.fate, term.explode, term.keep, kept, term.comparison, threshold))

    return throw

"""Exact arithmetic that never fails and never grows without bound, whatever the dice show."""

import operator
from collections.abc import Callable
from fractions import Fraction
from typing import Any

Exact = int | Fraction
Plain = int | float  # as JSON holds it

LARGEST = 1_000_000_000
FINEST = 1_000_000  # denominator


def bounded(value: Exact) -> Exact:
    if type(value) is Fraction:
        value = value.numerator if value.denominator == 1 else value.limit_denominator(FINEST)
    return value if -LARGEST <= value <= LARGEST else LARGEST if value > 0 else -LARGEST


def add(left: Exact, right: Exact) -> Exact:
    return bounded(left + right)


def subtract(left: Exact, right: Exact) -> Exact:
    return bounded(left - right)


def multiply(left: Exact, right: Exact) -> Exact:
    return bounded(left * right)


def divide(left: Exact, right: Exact) -> Exact:
    """By zero it gives 0: a move cannot be refused for its own dice, since a retry would roll the same."""
    return bounded(Fraction(left, right)) if right else 0


def as_plain(value: Exact) -> Plain:
    return int(value) if value.denominator == 1 else float(value)


def as_exact(value: Any) -> Any:
    """Undoes `as_plain`, and leaves all else alone."""
    return bounded(Fraction(value)) if type(value) is float else value


COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}

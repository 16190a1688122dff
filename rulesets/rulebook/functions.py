"""The functions that formulas can call. All are pure, so exact odds can put them off."""

from collections import Counter
from collections.abc import Callable
from math import ceil, floor
from typing import Any, NamedTuple

from rulesets.formulas.numbers import Exact, bounded
from rulesets.rounding import nearest


class Function(NamedTuple):
    function: Callable[..., Any]
    least: int  # arguments, after the roll or group if it takes one
    most: int
    wording: str  # for the rules page


def _remainder(value: Exact, divisor: Exact) -> Exact:
    return bounded(value % divisor) if divisor else 0


def _die(dice: tuple[int, ...], place: Exact) -> int:
    return dice[floor(place) - 1] if 1 <= place <= len(dice) else 0


def _count(values: tuple[Exact, ...], *span: Exact) -> int:
    return sum(span[0] <= value <= span[-1] for value in values) if span else len(values)


def together(*values: Any) -> tuple[Any, ...]:
    return values


OF_NUMBERS = {
    "min": Function(min, 2, 20, "the least of {all}"),
    "max": Function(max, 2, 20, "the greatest of {all}"),
    "abs": Function(abs, 1, 1, "the size of {0}"),
    "round": Function(nearest, 1, 1, "{0}, rounded"),
    "round_down": Function(floor, 1, 1, "{0}, rounded down"),
    "round_up": Function(ceil, 1, 1, "{0}, rounded up"),
    "floor": Function(floor, 1, 1, "{0}, rounded down"),
    "ceil": Function(ceil, 1, 1, "{0}, rounded up"),
    "within": Function(lambda value, low, high: max(low, min(high, value)), 3, 3, "{0}, held within {1} to {2}"),
    "remainder": Function(_remainder, 2, 2, "the remainder of {0} ÷ {1}"),
    "even": Function(lambda value: value % 2 == 0, 1, 1, "{0} is even"),
    "odd": Function(lambda value: value % 2 == 1, 1, 1, "{0} is odd"),
}

# Each takes the dice of a roll, or one number from each of a group of fighters.
OF_SEVERAL = {
    "highest": Function(lambda values: max(values, default=0), 0, 0, "the highest of {0}"),
    "lowest": Function(lambda values: min(values, default=0), 0, 0, "the lowest of {0}"),
    "total": Function(lambda values: bounded(sum(values)), 0, 0, "the sum of {0}"),
    "alike": Function(lambda values: max(Counter(values).values(), default=0), 0, 0, "the most alike of {0}"),
    "die": Function(_die, 1, 1, "number {1} of {0}"),
    "count": Function(_count, 0, 2, "the number of {0}{span}"),
}
NATURAL = "natural"
FUNCTIONS = (*OF_NUMBERS, *OF_SEVERAL, NATURAL)

"""The ways that rolls may still have fallen, given all that the rules have asked about them so far."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache, reduce
from itertools import repeat
from math import prod
from typing import Any

from rulesets.formulas.handful import Handful
from rulesets.formulas.pending import Pending
from rulesets.lookahead.distributions import TooManyRolls, ways_to_throw

MOST_ROWS = 40_000
LARGEST_EXPRESSION = 200


@dataclass(eq=False, frozen=True)
class Unseen:
    """A table with a column for each roll, by its number, and a row for each way that they can have fallen."""

    columns: dict[int, list[int]]
    ways: list[int]


@lru_cache(maxsize=256)
def just_thrown(number: int, handful: Handful) -> Unseen:
    totals = ways_to_throw(handful)
    return Unseen({number: list(totals)}, list(totals.values()))


def rolls_in(value: Pending) -> list[int]:
    if value.size > LARGEST_EXPRESSION:
        raise TooManyRolls
    if value.function is None:
        return [value.arguments[0]]
    return [number for each in value.arguments if type(each) is Pending for number in rolls_in(each)]


def rows_in(tables: tuple[Unseen, ...]) -> int:
    rows = prod(len(table.ways) for table in tables)
    if rows > MOST_ROWS:
        raise TooManyRolls
    return rows


@lru_cache(maxsize=256)
def split(value: Pending, tables: tuple[Unseen, ...]) -> dict[tuple[Any, Unseen], Fraction]:
    """Each thing that the value can be, with the rows in which it is that, and their chance."""
    table = reduce(_crossed, tables)
    alike = defaultdict(list)
    for row, outcome in enumerate(_column(value, table)):
        alike[outcome].append(row)
    parts = {outcome: _only(table, rows) for outcome, rows in alike.items()}
    all_ways = sum(table.ways)
    return {(outcome, part): Fraction(sum(part.ways), all_ways) for outcome, part in parts.items()}


def _crossed(one: Unseen, other: Unseen) -> Unseen:
    columns = {number: [each for each in column for _ in other.ways] for number, column in one.columns.items()}
    columns |= {number: column * len(one.ways) for number, column in other.columns.items()}
    return Unseen(columns, [ways * more for ways in one.ways for more in other.ways])


def _column(value: Any, table: Unseen) -> Iterable[Any]:
    if type(value) is not Pending:
        return repeat(value)
    if value.function is None:
        return table.columns[value.arguments[0]]
    return map(value.function, *(_column(argument, table) for argument in value.arguments))


def _only(table: Unseen, rows: list[int]) -> Unseen:
    columns = {number: [column[row] for row in rows] for number, column in table.columns.items()}
    return Unseen(columns, [table.ways[row] for row in rows])

"""The house rules that rulesets have in common: who starts, the round limit, and a boss's own numbers."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from rulesets.dice import Rolled, Throw
from rulesets.forms import Form, Option
from rulesets.guide import Section
from rulesets.status import Result
from rulesets.table import Table
from rulesets.words import who

LONGEST_ROUND_LIMIT = 1_000_000_000

MOST_BOSS_TURNS = 4
BOSS_FOLD = ("A boss", "Give one fighter their own numbers, to make them a match for several.")
FIRST_RULE = (
    "Unless the challenge says who starts, each fighter rolls a d20 and the higher goes first. "
    "A tie is rolled again [H]."
)
ENDINGS = Section(
    "Other ways to end",
    [
        "Anyone may concede, whether or not it is their turn [H].",
        "A challenge may set a round limit. When everyone still fighting has had that many turns, the side "
        "that has kept the larger share of its starting HP wins. Equal shares are a draw [H].",
    ],
)


def ask_first(form: Form) -> None:
    seats = [Option("roll", "Roll for it"), Option(0, who(0)), Option(1, who(1))]
    form.choice("first", "Who starts", seats, default="roll")


def ask_round_limit(form: Form, help: str = "After this many turns each, the larger share of HP wins.") -> None:
    form.number("round_limit", "Round limit", 1, LONGEST_ROUND_LIMIT, default=None, help=help)


def for_seat(option: int | Sequence[int], seat: int) -> int:
    """One seat's value of a `per_seat` option."""
    return option if isinstance(option, int) else option[seat]


def stated_for(options: Mapping[str, Any], key: str, seat: int) -> int | None:
    """As `for_seat`, where a seat may have none, and a fight may be older than the option."""
    option = options.get(key)
    return option[seat] if isinstance(option, list) else option


def first_seat(option: int | str, table: Table) -> int:
    seat = option if isinstance(option, int) else None
    while seat is None:
        seat = table.roll([Throw(each, "rolls to start", 20) for each in (0, 1)], _higher)
    table.tell("verdict", f"{who(seat)} goes first.", seat)
    return seat


def _higher(first: Rolled, second: Rolled) -> int | None:
    return None if first.total == second.total else int(second.total > first.total)


def result_on_points(hp: Sequence[int], starting_hp: Sequence[int], sides: Sequence[int] = (0, 1)) -> Result:
    """How the round limit decides a fight. Each argument has one entry for each seat."""
    teams = [[seat for seat, side in enumerate(sides) if side == team] for team in (0, 1)]
    shares = [Fraction(sum(hp[s] for s in team), sum(starting_hp[s] for s in team)) for team in teams]
    if shares[0] == shares[1]:
        return Result([], "A draw at the round limit")
    return Result(teams[shares.index(max(shares))], "on points, at the round limit")

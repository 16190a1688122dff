"""The balance lab: a round robin between sheets, in pieces small enough to show progress by.

`check` an experiment, `play` each of its `pairings`, and lay the tallies out with `grid`.
"""

from collections.abc import Iterable, Sequence
from dataclasses import astuple, dataclass
from itertools import combinations
from math import sqrt
from typing import NamedTuple

from rulesets import engine
from rulesets.lookahead.foresight import health
from rulesets.ruleset import AnyRuleset, Json, Setup
from rulesets.sparring.fights import spar, with_round_limit

ROUND_LIMIT = 30  # unless the house rules set one
MOST_MOVES = 2_000  # in one fight, whatever they set
Z_95 = 1.959964


@dataclass(frozen=True)
class Experiment:
    ruleset: AnyRuleset
    options: Json
    sheets: Sequence[Json]
    level: str = "fair"
    seed: int = 0


class Pairing(NamedTuple):
    """Two places in the experiment's sheets."""

    one: int
    other: int


@dataclass(frozen=True)
class Tally:
    """How some fights went for one sheet. Tallies add up."""

    wins: int = 0
    losses: int = 0
    draws: int = 0
    stalls: int = 0  # fights that reached the round limit; each is also a win, a loss or a draw, on points
    rounds: int = 0  # in all

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(*(mine + theirs for mine, theirs in zip(astuple(self), astuple(other), strict=True)))

    def reversed(self) -> "Tally":
        """The same fights, as the opponent saw them."""
        return Tally(self.losses, self.wins, self.draws, self.stalls, self.rounds)

    @property
    def fights(self) -> int:
        return self.wins + self.losses + self.draws

    @property
    def win_rate(self) -> float:
        """A draw counts as half a win, so that two opponents' rates add up to 1."""
        return (self.wins + self.draws / 2) / self.fights if self.fights else 0.5

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% confidence interval for the win rate."""
        if not self.fights:
            return 0.0, 1.0
        rate, pull = self.win_rate, Z_95**2 / self.fights
        middle, reach = rate + pull / 2, sqrt(pull * rate * (1 - rate) + pull**2 / 4)
        return max(0.0, (middle - reach) / (1 + pull)), min(1.0, (middle + reach) / (1 + pull))

    @property
    def mean_rounds(self) -> float:
        return self.rounds / self.fights if self.fights else 0.0

    @property
    def stall_rate(self) -> float:
        return self.stalls / self.fights if self.fights else 0.0


Tallies = dict[Pairing, Tally]


def pairings(sheets: int) -> list[Pairing]:
    return [Pairing(*pair) for pair in combinations(range(sheets), 2)]


def check(experiment: Experiment) -> None:
    """Raises `Illegal` unless every sheet is legal in both seats. The problem's field says which sheet."""
    options = engine.read_options(experiment.ruleset, experiment.options, 2).clean()
    for place, sheet in enumerate(experiment.sheets):
        for seat in (0, 1):
            engine.clean_sheet(experiment.ruleset, sheet, options, seat, f"fighters.{place}")


def play(experiment: Experiment, pairing: Pairing, fights: Iterable[int]) -> Tally:
    """The fights with these numbers, as `pairing.one` saw them. The sheets change seats with each number.

    A fight depends only on its number, so `range(10)` and then `range(10, 20)` add up to `range(20)`.
    """
    sheets = [experiment.sheets[place] for place in pairing]
    setups = [
        with_round_limit(engine.set_up(experiment.ruleset, experiment.options, seated), ROUND_LIMIT)
        for seated in (sheets, sheets[::-1])
    ]
    tally = Tally()
    for number in fights:
        fight = _fight(experiment, setups[number % 2], f"{experiment.seed} {pairing.one} {pairing.other} {number}")
        tally += fight.reversed() if number % 2 else fight
    return tally


def grid(tallies: dict[Pairing, Tally], sheets: int) -> list[list[Tally | None]]:
    """Each sheet's row of tallies, against each sheet. None where two have not met."""
    both_ways = tallies | {Pairing(other, one): tally.reversed() for (one, other), tally in tallies.items()}
    return [[both_ways.get(Pairing(one, other)) for other in range(sheets)] for one in range(sheets)]


def overall(row: Iterable[Tally | None]) -> Tally:
    return sum(filter(None, row), Tally())


def _fight(experiment: Experiment, setup: Setup, seed: str) -> Tally:
    ruleset = experiment.ruleset
    fight = spar(ruleset, setup, [experiment.level] * 2, seed, most_moves=MOST_MOVES, varied=False)
    working, winners = engine.load(ruleset, fight.state), fight.result.winners if fight.result else []
    rounds, limit = ruleset.rounds_played(working), setup.options.get("round_limit")
    if rounds is None:
        rounds = (len(fight.moves) + 1) // 2
    out_of_time = limit is not None and rounds >= limit and min(health(ruleset, working, 2)) > 0
    return Tally(int(0 in winners), int(1 in winners), int(not winners), int(out_of_time or not fight.result), rounds)

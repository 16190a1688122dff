"""How high each side's dice ran. Not how well: whether a high face is good is the rules' business."""

from collections import defaultdict
from dataclasses import dataclass, field
from math import sqrt
from statistics import fmean

from fights.exports.recap.history import Moment
from fights.models import Seat

USUAL, UNUSUAL, OFF_THE_GAUGE = 1, 2, 3  # in standard deviations


@dataclass
class Run:
    """Every face that one size of die showed."""

    sides: int
    faces: list[int]

    @property
    def average(self) -> float:
        return fmean(self.faces)

    @property
    def expected(self) -> float:
        return (self.sides + 1) / 2

    @property
    def excess(self) -> float:
        """How far the faces' sum is above expectation, in standard deviations of one die."""
        return len(self.faces) * (self.average - self.expected) / sqrt((self.sides**2 - 1) / 12)


@dataclass
class Luck:
    seats: list[Seat]
    runs: list[Run] = field(default_factory=list)

    @property
    def deviations(self) -> float:
        """The z-score of all the dice together, with each counting alike whatever its size."""
        return sum(run.excess for run in self.runs) / sqrt(sum(len(run.faces) for run in self.runs) or 1)

    @property
    def verdict(self) -> str:
        if abs(self.deviations) < USUAL:
            return "about average"
        degree = "a little" if abs(self.deviations) < UNUSUAL else "unusually"
        return f"{degree} {'high' if self.deviations > 0 else 'low'}"

    @property
    def gauge(self) -> int:
        """From 0 to 100, with expectation at 50."""
        return round(50 + 50 * max(-1, min(1, self.deviations / OFF_THE_GAUGE)))


def luck_by_side(cast: list[Seat], moments: list[Moment]) -> list[Luck]:
    faces: dict[tuple[int, int], list[int]] = defaultdict(list)
    for moment in moments:
        for seat, throw in moment.throws:
            faces[cast[seat].side, throw.sides] += throw.faces
    teams = [Luck([seat for seat in cast if seat.side == side]) for side in sorted({seat.side for seat in cast})]
    for (side, sides), shown in sorted(faces.items()):
        if sides > 1 and shown:
            teams[side].runs.append(Run(sides, shown))
    return teams

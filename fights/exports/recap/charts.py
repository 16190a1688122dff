"""A chart for each meter, with a step for each post that changed it. Positions are percentages of the plot."""

from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import NamedTuple

from fights.exports.recap.history import Moment
from fights.models import Seat
from rulesets.words import figure

MOST_COLUMNS = 12  # any more would be too narrow for a thumb on a small phone
MOST_WIDE_COLUMNS = 8  # for post numbers of four digits or more
MOST_SLICES = 60  # a line keeps the highest and lowest point of each, so it stays light and loses no peak


class Reading(NamedTuple):
    number: int
    values: dict[int, float]  # by seat


@dataclass
class Column:
    """A stretch of the chart that links to one post: the one that changed the meter most."""

    left: float
    width: float
    number: int
    description: str
    x: float
    dots: list[tuple[Seat, float]]

    @property
    def middle(self) -> float:
        return round(self.left + self.width / 2, 2)


class Chart:
    """`readings` are the start and at least one change."""

    def __init__(self, label: str, cast: list[Seat], readings: list[Reading]) -> None:
        self.label, self.readings, self.changes = label, readings, len(readings) - 1
        self.seats = [seat for seat in cast if any(seat.number in reading.values for reading in readings)]
        values = [value for reading in readings for value in reading.values.values()]
        self.low, self.high = min(0, *values), max(1, *values)
        self.stretches = self._stretches(MOST_COLUMNS if readings[-1].number < 1_000 else MOST_WIDE_COLUMNS)
        self.column_width = 100 / len(self.stretches)

    @property
    def is_condensed(self) -> bool:
        return self.changes > len(self.stretches)

    @property
    def lines(self) -> list[tuple[Seat, str]]:
        return [(seat, " ".join(f"{x},{y}" for x, y in self._points(seat.number))) for seat in self.seats]

    @property
    def columns(self) -> list[Column]:
        return [self._column(index, steps) for index, steps in enumerate(self.stretches)]

    def _column(self, index: int, steps: range) -> Column:
        step = max(steps, key=self._change)
        number, values = self.readings[step]
        present = [(seat, values[seat.number]) for seat in self.seats if seat.number in values]
        figures = ", ".join(f"{seat} {figure(value)} {self.label}" for seat, value in present)
        return Column(
            left=round(index * self.column_width, 2),
            width=round(self.column_width, 2),
            number=number,
            description=f"Post {number}: {figures}",
            x=self._x(step),
            dots=[(seat, self._y(value)) for seat, value in present],
        )

    def _points(self, seat: int) -> list[tuple[float, float]]:
        values = {step: each.values[seat] for step, each in enumerate(self.readings) if seat in each.values}
        kept = {min(values), max(values)}
        for steps in self._stretches(MOST_SLICES):
            if ranked := sorted((step for step in steps if step in values), key=values.__getitem__):
                kept |= {ranked[0], ranked[-1]}
        points = [(self._x(step), self._y(values[step])) for step in sorted(kept)]
        return [*points, (100, points[-1][1])]

    def _stretches(self, most: int) -> list[range]:
        """The steps after the start, shared out as evenly as they can be."""
        count = min(most, self.changes)
        edges = (1 + index * self.changes // count for index in range(count + 1))
        return [range(start, stop) for start, stop in pairwise(edges)]

    def _change(self, step: int) -> float:
        before, after = self.readings[step - 1].values, self.readings[step].values
        return sum(abs(value - before.get(seat, value)) for seat, value in after.items())

    def _x(self, step: int) -> float:
        """Columns are equally wide, and each spreads its own steps across itself."""
        for index, steps in enumerate(self.stretches):
            if step in steps:
                return round((index + (steps.index(step) + 0.5) / len(steps)) * self.column_width, 2)
        return 0

    def _y(self, value: float) -> float:
        return round(100 * (self.high - value) / (self.high - self.low), 1)


def charts(cast: list[Seat], moments: list[Moment]) -> list[Chart]:
    """A meter that never moved gets none."""
    labels = {meter.key: meter.label for moment in moments for meters in moment.meters for meter in meters}
    changes = {key: _changes(moments, key) for key in labels}
    return [Chart(labels[key], cast, readings) for key, readings in changes.items() if len(readings) > 1]


def _changes(moments: list[Moment], key: str) -> list[Reading]:
    readings = (
        Reading(moment.number, {seat: m.value for seat, own in enumerate(moment.meters) for m in own if m.key == key})
        for moment in moments
    )
    return [next(same) for _, same in groupby(readings, lambda reading: reading.values)]

"""A study's tallies, laid out for its page."""

from dataclasses import dataclass

from fights.models import Study
from rulesets import lab

SHADES = 7


@dataclass
class Cell:
    tally: lab.Tally

    @property
    def rate(self) -> int:
        return _percent(self.tally.win_rate)

    @property
    def low(self) -> int:
        return _percent(self.tally.interval[0])

    @property
    def high(self) -> int:
        return _percent(self.tally.interval[1])

    @property
    def stalls(self) -> int:
        return _percent(self.tally.stall_rate)

    @property
    def shade(self) -> int:
        return min(SHADES - 1, int(self.tally.win_rate * SHADES))

    @property
    def sign(self) -> str:
        """Marks a lead that luck is unlikely to explain."""
        low, high = self.tally.interval
        return "▲" if low > 0.5 else "▼" if high < 0.5 else ""


@dataclass
class Row:
    name: str
    overall: Cell | None
    cells: list[Cell | None]


def rows(study: Study) -> list[Row]:
    """With `first_only`, each row is an opponent, and its figures are those of the first fighter against them."""
    grid = lab.grid(study.tallies, len(study.names))
    if study.first_only:
        return [Row(name, _cell(tally), []) for name, tally in zip(study.names[1:], grid[0][1:], strict=True)]
    return [
        Row(name, _cell(lab.overall(row)), [_cell(tally) for tally in row])
        for name, row in zip(study.names, grid, strict=True)
    ]


def first_fighter(study: Study) -> Cell | None:
    return _cell(lab.overall(lab.grid(study.tallies, len(study.names))[0]))


def _cell(tally: lab.Tally | None) -> Cell | None:
    return Cell(tally) if tally and tally.fights else None


def _percent(share: float) -> int:
    return int(100 * share + 0.5)

"""A forecast, as the composer shows it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction

from fights.practice.odds.histogram import Bar, bars
from rulesets.odds import Figure, Forecast


@dataclass
class Figures:
    note: str = ""
    lines: list[tuple[str, str]] = field(default_factory=list)
    caption: str = ""
    bars: list[Bar] = field(default_factory=list)
    chance: str = ""  # that it works against the best reply, if it is a move that can
    is_exact: bool = True


def percent(chance: Fraction) -> str:
    """Never rounds a chance to a certainty."""
    if 0 < chance < Fraction(1, 100):
        return "<1%"
    return ">99%" if Fraction(99, 100) < chance < 1 else f"{int(100 * chance + Fraction(1, 2))}%"


def amount(mean: Fraction) -> str:
    return f"{float(mean):.1f}".removesuffix(".0")


LINES: dict[Figure, tuple[str, Callable[[Fraction], str]]] = {
    "lands": ("Chance it works", percent),
    "damage": ("Expected damage", amount),
    "knockout": ("Knockout", percent),
    "damage_taken": ("Expected damage to you", amount),
    "falls": ("You fall", percent),
    "healing": ("Expected healing", amount),
}


def described(forecast: Forecast) -> Figures:
    figures = Figures("" if forecast.exact else "Simulated: this move can go too many ways to count them all.")
    figures.is_exact = forecast.exact
    for figure, (label, worded) in LINES.items():
        least, most = forecast.span(figure)
        if most or figure == "lands" or (figure == "knockout" and forecast.span("damage")[1]):
            figures.lines.append((label, " to ".join(dict.fromkeys([worded(least), worded(most)]))))

    if (lands := forecast.span("lands"))[1]:
        figures.chance = percent(lands[0])

    worst = forecast.cases[0]
    if worst.damage or worst.damage_taken:
        figures.caption = "Damage that you deal" if worst.damage else "Damage that you take"
        figures.bars = bars(worst.dealt if worst.damage else worst.taken, percent)
    if len(forecast.cases) > 1:
        figures.note = f"A range covers every reply that they could choose. {figures.note}".strip()
        figures.caption += f", if they reply with {worst.reply}"
    return figures

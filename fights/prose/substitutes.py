"""Characters that stand in for a style, in a format that does not have it."""

from collections.abc import Callable

import regex

from fights.prose.document import Style

DRAWN_RULE = "─" * 12
FIGURES = "0123456789+-=()"
CHARACTER = regex.compile(r"(?!\s)\X")


def shifted(figures: str) -> Callable[[str], str]:
    """Only figures have a full set of raised and lowered forms, and only they would change their meaning without."""
    table = str.maketrans(FIGURES, figures)
    return lambda text: text if text.strip(FIGURES) else text.translate(table)


def struck(text: str) -> str:
    return CHARACTER.sub(lambda found: f"{found[0]}\N{COMBINING LONG STROKE OVERLAY}", text)


SUBSTITUTES: dict[Style, Callable[[str], str]] = {
    Style.SUBSCRIPT: shifted("₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎"),
    Style.SUPERSCRIPT: shifted("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾"),
    Style.STRIKE: struck,
}

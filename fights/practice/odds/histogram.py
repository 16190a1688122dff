from collections.abc import Callable
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from rulesets.odds import Histogram

MOST_BARS = 8  # as many as a phone has room to label


class Bar(NamedTuple):
    label: str
    chance: str
    height: int  # as a percentage of the tallest


def bars(histogram: Histogram, worded: Callable[[Fraction], str]) -> list[Bar]:
    """No damage has a bar to itself. The other amounts share bars of equal width, if there are too many."""
    amounts = [amount for amount in histogram if amount]
    spans = [range(1)] if 0 in histogram else []
    return _bars(histogram, spans + (_spans(amounts, MOST_BARS - 1) if amounts else []), worded)


def even_bars(histogram: Histogram, worded: Callable[[Fraction], str]) -> list[Bar]:
    """For amounts that are not damage, among which 0 is nothing special."""
    return _bars(histogram, _spans(list(histogram), MOST_BARS), worded)


def _spans(amounts: list[int], most: int) -> list[range]:
    least, beyond = min(amounts), max(amounts) + 1
    width = ceil((beyond - least) / most)
    return [range(start, min(start + width, beyond)) for start in range(least, beyond, width)]


def _bars(histogram: Histogram, spans: list[range], worded: Callable[[Fraction], str]) -> list[Bar]:
    chances = [Fraction(sum(chance for amount, chance in histogram.items() if amount in span)) for span in spans]
    return [
        Bar(f"{span[0]}–{span[-1]}" if span[1:] else str(span[0]), worded(chance), ceil(100 * chance / max(chances)))
        for span, chance in zip(spans, chances, strict=True)
    ]

"""Which of the composer's inputs the player picked, and which the page only offered: defaults and suggestions.

The input `offered` lists the latter with the values that they were drawn with, so any other value is the player's.
A pick is left out of the list from then on. It is saved with the draft, and needs no JavaScript.
"""

import re
from collections.abc import Sequence
from itertools import takewhile
from urllib.parse import parse_qs

from rulesets.forms.posted import Posted, with_rows_changed

MOVE_INPUT = re.compile(r"move\d+\.")
ICON_INPUT = re.compile(r"icon\d+$")


def prefix_for(seat: int | None) -> str:
    return f"move{seat}"


def first(posted: Posted, name: str) -> str:
    return next(iter(posted.get(name, [])), "")


def filled(values: Sequence[str]) -> list[str]:
    """A checkbox comes with a blank beside it, which says only that it was on the page."""
    return [value.strip() for value in values if value.strip()]


def picks_in(posted: Posted) -> Posted:
    """For all of the player's fighters."""
    inputs = {name: values for name, values in with_rows_changed(posted).items() if MOVE_INPUT.match(name)}
    if "add" in posted or "remove" in posted:
        return inputs  # whoever arranges rows has taken the whole move in hand
    offered = {name: filled(v) for name, v in parse_qs(first(posted, "offered"), keep_blank_values=True).items()}
    untouched = {name for name, values in offered.items() if filled(inputs.get(name, values)) == values}
    if first(posted, "cue") and untouched != set(offered):
        # To pick a detail of a suggested move is to accept the suggestion that leads to it.
        untouched -= {name for name in takewhile(untouched.__contains__, offered) if offered[name]}
    return {name: values for name, values in inputs.items() if name not in untouched}


def icons_in(posted: Posted) -> Posted:
    """Each fighter's icon for their next post, unless it is the portrait."""
    return {name: values for name, values in posted.items() if ICON_INPUT.match(name) and filled(values)}

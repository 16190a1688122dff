"""What stops a draft from being played, and where in the forms that is."""

import re
from dataclasses import dataclass

from fights.workshop.editor.from_schema import root
from fights.workshop.editor.pages import Page, page_of
from fights.workshop.editor.shapes import Items, Record
from fights.workshop.editor.spots import Spot
from fights.workshop.editor.writing import parsed
from rulesets.rulebook import Flaw, load
from rulesets.rulebook.flaws import Place


@dataclass
class Problem:
    flaw: Flaw
    message: str  # in the forms' own words
    name: str = ""  # of its spot
    page: Page | None = None  # none, if only the text can show it

    def is_within(self, name: str) -> bool:
        return f"{self.name}.".startswith(f"{name}.")


def problem_in(text: str) -> Problem | None:
    try:
        load(text)
    except Flaw as flaw:
        try:
            spot = _spot_at(root(parsed(text)), flaw.place)
        except Flaw:
            return Problem(flaw, flaw.message)
        return Problem(flaw, _reworded(flaw.message, spot), spot.name, page_of(spot))
    return None


def _spot_at(spot: Spot, place: Place) -> Spot:
    """A flaw's place is as it was written, without what a short form leaves out."""
    for part in place:
        if isinstance(spot.shape, Items) and spot.parts and not isinstance(spot.value, list):
            spot = spot.child("0")
        if str(part) not in spot.shapes:
            break
        spot = spot.child(str(part))
    if isinstance(spot.shape, Record) and spot.parts and not isinstance(spot.value, dict):
        return spot.child(spot.shape.short_for)
    return spot


def _reworded(message: str, spot: Spot) -> str:
    if spot.value == "":
        return f"Fill in “{spot.words.label}”."
    shapes = next(each.shapes for each in spot.upwards() if isinstance(each.shape, Record))
    return re.sub(r"`(\w+)`", lambda key: f"“{shapes[key[1]].words.label if key[1] in shapes else key[1]}”", message)

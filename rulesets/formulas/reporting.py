"""Thrown dice as lines of the thread."""

from collections.abc import Sequence

from rulesets.events import Arithmetic, Event, Reading
from rulesets.formulas.handful import MOST_EXPLOSIONS, Thrown
from rulesets.formulas.numbers import Plain


def roll_events(
    text: str, seat: int | None, throws: Sequence[Thrown], modifiers: Sequence[tuple[str, Plain]] = ()
) -> list[Event]:
    """A line for each handful. The modifiers go on the last."""
    sums = [_arithmetic(thrown) for thrown in throws if thrown.faces]
    if sums:
        sums[-1].modifiers += modifiers
    return [Event("roll", text, seat, each) for each in sums]


def _arithmetic(thrown: Thrown) -> Arithmetic:
    handful = thrown.handful
    arithmetic = Arithmetic(handful.sides, thrown.faces, [])
    if not handful.is_plain:
        arithmetic.reading = Reading(str(handful), thrown.value, thrown.dropped, handful.fate)
    if thrown.capped:
        arithmetic.aim = f"stopped at the cap of {MOST_EXPLOSIONS} explosions"
    return arithmetic

"""Sizes as forums spell them, brought to a few steps."""

import re

# Each step reaches up to this many times the usual size. The usual size has no name.
STEPS = {"small": 0.92, "": 1.1, "large": 1.3, "larger": 1.6}
LARGEST = "largest"

NAMED = {
    **{"xx-small": 0.6, "x-small": 0.7, "small": 0.85, "smaller": 0.85, "medium": 1, "normal": 1},
    **{"large": 1.2, "larger": 1.2, "big": 1.2, "x-large": 1.5, "xx-large": 2},
}
MEASURE = re.compile(r"([+-]?)([0-9]{1,9}(?:\.[0-9]{1,9})?|\.[0-9]{1,9}) ?(px|pt|r?em|%|)")
USUAL = {"px": 15, "pt": 11.5, "em": 1, "rem": 1, "%": 100}


def read_size(typed: str) -> str | None:
    times = NAMED.get(typed.lower()) or _measured(typed.lower())
    return None if times is None else next((step for step, limit in STEPS.items() if times < limit), LARGEST)


def _measured(typed: str) -> float | None:
    if not (found := MEASURE.fullmatch(typed)):
        return None
    sign, number, unit = found[1], float(found[2]), found[3]
    if sign:
        return 1 + float(sign + found[2]) / 5
    if not unit and number <= 7:  # the old scale of HTML, where 3 is usual
        return 1 + (number - 3) / 4
    return number / USUAL[unit or ("px" if number < 50 else "%")]

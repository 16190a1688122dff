"""Free rolls for the story, written as people write them: `2d6+1`, `D20`, `d%`."""

import re
from dataclasses import dataclass

from rulesets.dice import Dice
from rulesets.errors import Illegal, quoted
from rulesets.events import Arithmetic, Event
from rulesets.forms.fields import Text
from rulesets.forms.typed import plain
from rulesets.words import figure, who

MOST_DICE = 100
MOST_SIDES = 1_000
TERM = re.compile(r"\s*([+-]?)\s*(?:([0-9]{0,6})d([0-9]{1,6}|%)|([0-9]{1,6}))\s*")


@dataclass(frozen=True)
class Notation:
    dice: list[tuple[int, int]]  # (count, sides)
    modifier: int


def read_notation(typed: str) -> Notation:
    text = plain(typed).lower()
    dice: list[tuple[int, int]] = []
    modifier = position = 0
    while position < len(text) or not dice:
        term = TERM.match(text, position)
        if term is None or (position and not term[1]):
            raise Illegal(f"{quoted(typed)} cannot be read as dice. Write them like 2d6+1, d20 or d%.")
        sign, count, sides, number = term.groups()
        if number:
            modifier += int(sign + number)
        elif sign == "-":
            raise Illegal("Dice can be added, but not taken away. Roll those by themselves.")
        else:
            dice.append((int(count or 1), 100 if sides == "%" else int(sides)))
        position = term.end()
    if not all(count for count, _ in dice) or sum(count for count, _ in dice) > MOST_DICE:
        raise Illegal(f"Roll from 1 to {MOST_DICE} dice.")
    if not all(2 <= sides <= MOST_SIDES for _, sides in dice):
        raise Illegal(f"A die has from 2 to {MOST_SIDES:,} sides.")
    return Notation(dice, modifier)


def roll_freely(notation: Notation, label: str, seat: int | None, dice: Dice) -> list[Event]:
    """`seat` is None for a referee."""
    if label:
        Text("label", "The label").check(label)
    roller = "The referee" if seat is None else who(seat)
    text = f"{roller} rolls for the story, “{label}”" if label else f"{roller} rolls for the story"
    sums = [Arithmetic(sides, [dice.roll(sides) for _ in range(count)], []) for count, sides in notation.dice]
    if notation.modifier:
        sums[-1].modifiers.append(("", notation.modifier))
    events = [Event("roll", text, seat, each) for each in sums]
    if len(sums) > 1:
        events.append(Event("verdict", f"{figure(sum(each.total for each in sums))} in all.", seat))
    return events

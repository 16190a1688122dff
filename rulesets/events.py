"""What the referee reports of a move. Events are stored with their wording, and never read back by rules."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from msgspec import UNSET, UnsetType

from rulesets.words import figure

Kind = Literal["declare", "roll", "verdict", "effect", "meter", "note", "place", "ruling"]

SIGNS: dict[Kind, str] = {
    "declare": "🎯",  # what a fighter sets out to do
    "roll": "🎲",
    "verdict": "⚔️",  # who won, or whether it hit
    "effect": "💥",  # the damage, or what else it did
    "meter": "❤️",  # where that leaves someone
    "note": "✨",  # bookkeeping: upkeep, something wearing off
    "ruling": "⚖️",  # something agreed, or decided by a referee, outside the rules
    "place": "✍️",  # room under the roll, which the event's seat may fill with prose later
}


FATE_FACES = {1: "−1", 2: "0", 3: "+1"}


@dataclass(slots=True)
class Reading:
    """How a throw was read, where that is not by adding up its faces."""

    notation: str
    value: int
    dropped: list[int]  # places in the faces
    fate: bool


@dataclass(slots=True)
class FreeRoll:
    notation: str
    total: int | float


class Face(NamedTuple):
    text: str
    dropped: bool


@dataclass(slots=True)
class Arithmetic:
    """A throw as it fell."""

    sides: int
    faces: list[int]
    modifiers: list[tuple[str, int | float]]
    aim: str = ""
    reading: Reading | UnsetType = UNSET

    @property
    def total(self) -> int | float:
        return (self.reading.value if self.reading else sum(self.faces)) + sum(amount for _, amount in self.modifiers)

    @property
    def notation(self) -> str:
        if self.reading:
            return self.reading.notation
        return f"{len(self.faces) if len(self.faces) > 1 else ''}d{self.sides}"

    @property
    def shown(self) -> list[Face]:
        names, dropped = (FATE_FACES if self.reading.fate else {}, self.reading.dropped) if self.reading else ({}, [])
        return [Face(names.get(face, str(face)), place in dropped) for place, face in enumerate(self.faces)]

    @property
    def working(self) -> str:
        """All that follows the faces: ` + 2 Strength − 2 winded = 14`."""
        terms = "".join(
            f" {'−' if amount < 0 else '+'} {figure(abs(amount))} {label}".rstrip() for label, amount in self.modifiers
        )
        total = f" = {figure(self.total)}" if terms or self.reading or len(self.faces) > 1 else ""
        return f"{terms}{total}, {self.aim}" if self.aim else terms + total

    def __str__(self) -> str:
        faces = (f"{face.text} dropped" if face.dropped else face.text for face in self.shown)
        return f"{self.notation} ({(', ' if self.reading else ' + ').join(faces)}){self.working}"


@dataclass(slots=True)
class Event:
    kind: Kind
    text: str
    seat: int | None = None
    dice: Arithmetic | None = None
    details: list["Event"] = field(default_factory=list)  # folded away under `text`
    free_roll: FreeRoll | UnsetType = UNSET  # on the last event of one
    stage: str | UnsetType = UNSET  # a word or two that name a big moment, such as "Critical hit"

    @property
    def sign(self) -> str:
        return SIGNS[self.kind]

    def __str__(self) -> str:
        return f"{self.sign} {self.text}: {self.dice}" if self.dice else f"{self.sign} {self.text}"

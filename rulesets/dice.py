"""Where faces come from. Rules never call these: they ask a `Table` for a roll."""

import hashlib
import hmac
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, NamedTuple, TypeVar

from rulesets.errors import Illegal, quoted
from rulesets.formulas.handful import Handful, Thrown

Outcome = TypeVar("Outcome", bound=Hashable)


class Rolled(NamedTuple):
    """What a judge sees of one throw: the sum of its faces, and that with its modifiers."""

    natural: int
    total: int


@dataclass(frozen=True, slots=True)
class Throw:
    """One fighter's part in a roll: `count` dice, added up, plus labelled modifiers."""

    seat: int
    purpose: str
    sides: int
    count: int = 1
    modifiers: Sequence[tuple[str, int]] = ()
    aim: str = ""  # shown after the total, such as "needs 55 or less"

    def showing(self, natural: int) -> Rolled:
        return Rolled(natural, natural + sum(amount for _, amount in self.modifiers))


class Dice(ABC):
    def __init__(self) -> None:
        self.rolls: list[tuple[int, int]] = []  # (sides, face) of every die so far
        self.effort = 0  # by whoever is trying moves out with these, beyond one unit for each move and roll

    @property
    def faces_rolled(self) -> list[int]:
        return [face for _, face in self.rolls]

    @abstractmethod
    def next_face(self, sides: int) -> int: ...

    def roll(self, sides: int) -> int:
        face = self.next_face(sides)
        self.rolls.append((sides, face))
        return face

    def throw(self, handful: Handful, *, singly: bool = False) -> Thrown:
        """`singly` if the dice will be looked at one by one, and not only for what they come to."""
        return handful.throw(self.roll)

    def settle(self, value: Any) -> Any:
        """Only exact dice have anything to do here: see `formulas.pending`."""
        return value

    def resolve(self, throws: Sequence[Throw], judge: Callable[..., Outcome]) -> tuple[Outcome, list[list[int]]]:
        """The judge's outcome, and each throw's faces."""
        faces = [[self.roll(throw.sides) for _ in range(throw.count)] for throw in throws]
        return judge(*(throw.showing(sum(shown)) for throw, shown in zip(throws, faces, strict=True))), faces


class FairDice(Dice):
    """Dice that anyone can check once the seed is shown. `used` counts the fight's earlier dice."""

    def __init__(self, seed: bytes, salt: str, used: int = 0) -> None:
        super().__init__()
        self.seed, self.salt, self.used = seed, salt, used

    def next_face(self, sides: int) -> int:
        message = f"{self.salt}:{self.used + len(self.rolls)}".encode()
        return 1 + int.from_bytes(hmac.digest(self.seed, message, "sha256"), "big") % sides


def commitment(seed: bytes) -> str:
    return hashlib.sha256(seed).hexdigest()


class SeededDice(Dice):
    def __init__(self, random: Random) -> None:
        super().__init__()
        self.random = random

    def next_face(self, sides: int) -> int:
        return self.random.randint(1, sides)


class ScriptedDice(Dice):
    """The faces that a script lists, all of which must be used."""

    def __init__(self, faces: object = ()) -> None:
        super().__init__()
        if not isinstance(faces, list | tuple):
            raise Illegal(f"Must be a list of faces, not {quoted(faces)}.", "dice")
        self.faces = faces

    def next_face(self, sides: int) -> int:
        if len(self.rolls) == len(self.faces):
            raise Illegal(f"Too few faces: {len(self.faces)} listed, and a d{sides} is still to roll.", "dice")
        face = self.faces[len(self.rolls)]
        if type(face) is not int or not 1 <= face <= sides:
            raise Illegal(f"A d{sides} has no face {quoted(face)}.", "dice")
        return face

    def check_all_used(self) -> None:
        if len(self.rolls) < len(self.faces):
            raise Illegal(f"Too many faces: {len(self.faces)} listed, and {len(self.rolls)} rolled.", "dice")

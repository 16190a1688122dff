"""What abilities are built from. Each part words itself, so the help says what the rules do."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from fractions import Fraction
from functools import cache
from typing import Literal

from rulesets.rounding import nearest
from rulesets.words import listed, signed

HALF = Fraction(1, 2)

Use = Literal["", "aiming", "evading"]


@cache
def share(stat: int, divisor: int) -> int:
    """A stat divided by a number, which the rulebook rounds where it stands."""
    return nearest(Fraction(stat, divisor))


@dataclass(frozen=True)
class Amount:
    """A share of one stat, plus a fixed number."""

    stat: str = ""
    _: KW_ONLY
    per: int = 1
    plus: int = 0

    def given(self, read: Callable[[str], int]) -> int:
        """What it comes to, for someone whose stats `read` tells."""
        return self.plus + (share(read(self.stat), self.per) if self.stat else 0)

    def __str__(self) -> str:
        if not self.stat:
            return str(self.plus)
        return f"{self.stat}/{self.per}" + (f" + {self.plus}" if self.plus else "")


@dataclass(frozen=True)
class Damage(Amount):
    armor: Fraction | int = 0  # how much of the target's armor counts
    cap: int | None = None

    def __str__(self) -> str:
        less = {0: "", HALF: ", less half their armor", 1: ", less armor"}[self.armor]
        return f"{super().__str__()} damage{less}" + (f", {self.cap} at most" if self.cap else "")


@dataclass(frozen=True)
class Change:
    """To one stat. One that reaches past its bearer counts once, however many bear it."""

    stat: str
    plus: int = 0
    times: Fraction | int = 1
    to_one: bool = False
    only: Use = ""
    reach: Literal["bearer", "side", "everyone"] = "bearer"

    @property
    def figure(self) -> str:
        return "becomes 1" if self.to_one else signed(self.plus) if self.plus else f"× {self.times}"

    def __str__(self) -> str:
        whose = {"bearer": "", "side": " for the whole side", "everyone": " for everyone"}[self.reach]
        return f"{self.stat} {self.figure}{whose}" + (f" when {self.only}" if self.only else "")


@dataclass(frozen=True)
class Cover:
    factor: Fraction

    def __str__(self) -> str:
        return f"the chance of being hit × {self.factor}"


@dataclass(frozen=True)
class Shield:
    stops: int

    def __str__(self) -> str:
        return f"stops {self.stops} damage, once"


@dataclass(frozen=True)
class WeaponBonus:
    damage: int
    after_armor: bool

    def __str__(self) -> str:
        return f"the weapon deals {self.damage} more, {'after' if self.after_armor else 'before'} armor and the cap"


@dataclass(frozen=True)
class Nourishment:
    hp: int
    mana_times: int

    def __str__(self) -> str:
        return f"{self.hp} HP a turn, and mana recovery × {self.mana_times}"


@dataclass(frozen=True)
class Restraint:
    """Bars these actions, or with `only` every other."""

    actions: tuple[str, ...]
    only: bool = False

    def bars(self, action: str) -> bool:
        return (action in self.actions) != self.only

    def __str__(self) -> str:
        actions = listed((action.replace("_", " a ") for action in self.actions), "or")
        return f"{'can only' if self.only else 'cannot'} {actions}"


@dataclass(frozen=True)
class Trait:
    """An oddity, which the one rule that it bends asks for by name."""

    text: str

    def __str__(self) -> str:
        return self.text


Part = Change | Cover | Shield | WeaponBonus | Nourishment | Restraint | Trait

CANCELS_A_HIT = Trait("cancels the next hit")
SKIPS_A_ROLL = Trait("the next roll against its bearer misses")
EXTRA_ATTACK = Trait("one more attack a turn")
UNSEEN = Trait("ends with its bearer's first attack, or a hit on them")
SEES_TRULY = Trait("others' Shroud, Decoy and Invisibility do not fool its bearer")
BLADE_OF_LIGHT = Trait("the weapon ignores armor, and works even when disarmed")
SURPRISES = Trait("an unprepared target evades with agility 1")
NEEDS_SUN = Trait("needs a sunlit scene")
MUST_RELOAD = Trait("must be reloaded")
USED_UP = Trait("used up when fired")

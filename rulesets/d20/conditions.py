from dataclasses import dataclass
from typing import Literal

from rulesets.words import signed

Role = Literal["actor", "resister"]
BOTH: tuple[Role, ...] = ("actor", "resister")


@dataclass(frozen=True)
class Condition:
    key: str
    bonus: int
    ends: str
    roles: tuple[Role, ...] = BOTH
    used_up: bool = False  # by the first roll that it changes
    turns: int | None = None  # ends of the fighter's own turns that it lasts
    also: str = ""

    @property
    def effect(self) -> str:
        when = {BOTH: "", ("actor",): " to act", ("resister",): " to resist"}[self.roles]
        return f"{signed(self.bonus)} on {'the next roll' if self.used_up else 'rolls'}{when}{self.also}."


# A strong attack winds its maker during their own turn, whose end is the first of the two.
WINDED = Condition("winded", -2, "At the end of your next turn.", turns=2)
SHAKEN = Condition("shaken", -2, "At the end of your second turn from now.", turns=2)
HELD = Condition("held", -2, "When an action of yours beats its resistance.", also=", and no fleeing")
OFF_BALANCE = Condition("off balance", -2, "With that roll.", used_up=True)
EDGE = Condition("edge", 2, "With that roll.", roles=("actor",), used_up=True)
GUARDING = Condition(
    "guarding", 4, "When your next turn starts.", roles=("resister",), also=", and resisting gives an edge"
)

CONDITIONS = {condition.key: condition for condition in (WINDED, SHAKEN, HELD, OFF_BALANCE, EDGE, GUARDING)}

"""Every move that a sheet can buy."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import NamedTuple

from rulesets.ego.parts import (
    COMBO,
    FINISHER,
    POWER,
    PRECISION,
    STINGER,
    Combo,
    Finisher,
    Power,
    Precision,
    Stinger,
)
from rulesets.words import signed, titled

EP_A_LEVEL = 3
TURNS_TO_CHARGE = 3
HP_FOR_MAGIC = 5
MOMENTAI_NEEDS = 15


@dataclass(frozen=True)
class Move:
    tree: str
    level: int

    @cached_property
    def key(self) -> str:
        """What a sheet's `names` and `descriptions` know it by."""
        return "unique" if self.tree == "unique" else f"{self.tree} {self.level}"

    @cached_property
    def title(self) -> str:
        return titled(self.key)

    @cached_property
    def cost(self) -> int:
        return UNIQUE[self.level].cost if self.tree == "unique" else EP_A_LEVEL * self.level

    @cached_property
    def effect(self) -> str:
        raise NotImplementedError

    @property
    def price_tag(self) -> str:
        return f"{self.cost}{'+' if self.tree == 'finisher' else ''} EP" if self.cost else ""


@dataclass(frozen=True)
class Strike(Move):
    """A move that is made of blows: the plain attack, or a link of a chain."""

    power: Power = field(default_factory=Power)
    precision: Precision = field(default_factory=Precision)
    stinger: Stinger | None = None
    combo: Combo | None = None
    finisher: Finisher | None = None
    earns_ep: bool = False

    @cached_property
    def effect(self) -> str:
        parts = (self.power, self.precision, self.combo, self.stinger, self.finisher)
        sentences = [part.effect for part in parts if part and part.effect]
        if self.earns_ep:
            sentences.append("A hit earns you EP, and costs them some.")
        return " ".join(sentences)


@dataclass(frozen=True)
class Brace(Move):
    bonus: int = 0  # to Physique and Skill
    halves: bool = False
    blocks: bool = False
    has_modes: bool = False

    @cached_property
    def effect(self) -> str:
        if self.bonus:
            return f"Physique and Skill {signed(self.bonus)} on their turn."
        modes = ": heal by it instead, or reflect half" if self.has_modes else ""
        return f"Take {'half' if self.halves else 'no'} damage on their turn{modes}."


@dataclass(frozen=True)
class Spell(Move):
    damage: int

    @cached_property
    def cost(self) -> int:
        return EP_A_LEVEL * (self.level + 1)

    @cached_property
    def effect(self) -> str:
        return f"{self.damage} damage, {TURNS_TO_CHARGE} turns later. Always hits."


@dataclass(frozen=True)
class Knack(Move):
    """A move of the Other tree. It is not an Ego Move, and has no cost."""

    word: str  # in a script
    does: str

    @cached_property
    def title(self) -> str:
        return self.word.replace("_", "-").capitalize()

    @cached_property
    def cost(self) -> int:
        return 0

    @cached_property
    def effect(self) -> str:
        return self.does


class UniqueTier(NamedTuple):
    cost: int
    budget: int  # levels of parts


ATTACK = Strike("attack", 0, earns_ep=True)

UNIQUE = {3: UniqueTier(cost=12, budget=5), 6: UniqueTier(cost=20, budget=8)}
UNIQUE_PARTS: dict[str, Mapping[int, Power | Stinger | Precision | Combo]] = {
    "power": POWER,
    "stinger": STINGER,
    "precision": PRECISION,
    "combo": COMBO,
}

STRIKES = {
    "power": [Strike("power", level, power=part) for level, part in POWER.items()],
    "precision": [Strike("precision", level, precision=part, earns_ep=True) for level, part in PRECISION.items()],
    "stinger": [Strike("stinger", level, stinger=part) for level, part in STINGER.items()],
    "combo": [Strike("combo", level, combo=part) for level, part in COMBO.items()],
    "finisher": [Strike("finisher", level, finisher=part) for level, part in FINISHER.items()],
}
BRACES = {
    1: Brace("defensive", 1, bonus=1),
    2: Brace("defensive", 2, bonus=2),
    3: Brace("defensive", 3, halves=True),
    4: Brace("defensive", 4, blocks=True),
    5: Brace("defensive", 5, blocks=True, has_modes=True),
}
SPELLS = {level: Spell("magic", level, damage=3 * level) for level in range(1, 6)}

PRAISE = Knack("other", 1, "praise", "They gain twice their Ego in EP, and every 10 EP held costs them 1 Skill.")
TAUNT = Knack("other", 2, "taunt", "They lose as much EP as you have Ego.")
SELF_ASSURE = Knack("other", 3, "self_assure", "Gain twice your Ego in EP.")
FOCUS = Knack("other", 4, "focus", "Drop any amount of EP, since every 10 held costs you 1 Skill.")
MOMENTAI = Knack("other", 5, "momentai", f"With {MOMENTAI_NEEDS} EP or more, turn all of it into HP.")


class Tree(NamedTuple):
    about: str
    moves: Sequence[Move]
    top_level: int = 5


TREES = {
    "power": Tree("One heavy blow.", STRIKES["power"]),
    "precision": Tree("A blow that finds its mark.", STRIKES["precision"]),
    "defensive": Tree(
        "Brace: pay EP now for a guard during their turn. You make no Ego Move on your next.", list(BRACES.values())
    ),
    "stinger": Tree("A blow that weakens them.", STRIKES["stinger"]),
    "combo": Tree("A flurry of light blows.", STRIKES["combo"]),
    "magic": Tree(f"A spell that charges while you fight. Each level costs {HP_FOR_MAGIC} HP.", list(SPELLS.values())),
    "unique": Tree("A move that you build from parts.", [], top_level=max(UNIQUE)),
    "finisher": Tree("Stake everything on one blow, from the Final stance.", STRIKES["finisher"]),
    "other": Tree("Mind games and recovery.", [PRAISE, TAUNT, SELF_ASSURE, FOCUS, MOMENTAI]),
}


def unique_level(bought: int) -> int:
    """The level of the Unique move that so many levels buy, or 0."""
    return max((level for level in UNIQUE if level <= bought), default=0)


@cache
def unique_move(level: int, power: int = 0, stinger: int = 0, precision: int = 0, combo: int = 0) -> Strike:
    return Strike(
        "unique",
        level,
        power=POWER.get(power, Power()),
        precision=PRECISION.get(precision, Precision()),
        stinger=STINGER.get(stinger),
        combo=COMBO.get(combo),
    )

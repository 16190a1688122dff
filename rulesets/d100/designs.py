"""Abilities that players make up: custom ones on a sheet, and those improvised in a fight."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache

from rulesets.d100.arms import ARMS
from rulesets.d100.conditions import COMMON
from rulesets.d100.parts import Amount, Change, Damage, Part, Shield, share
from rulesets.d100.records import USUAL_COST, Ability, Condition, Reach, timed
from rulesets.d100.schools import EMPOWER_POINTS, FURY, PANIC, SPELLS
from rulesets.rounding import nearest

ROUNDS_FOR_SIZE = {3: 3, 2: 4, 1: 5}
PATTERN_SHIELD = 3
PATTERNS = {
    "damage": "Damage",
    "debuff": "A small debuff",
    "cripple": "A strong debuff",
    "heal": "Healing",
    "bonus": "A small bonus",
    "double": "A strong bonus",
    "shield": "A shield",
}
PSYCHIC_PATTERNS = {"panic": PANIC, "fury": FURY}
BUILT_IN: list[Ability | Condition] = [*SPELLS, *ARMS, *COMMON]
TAKEN_NAMES = {name.casefold() for each in BUILT_IN for name in (each.key, each.label)}


@dataclass(frozen=True)
class Design:
    """What a player wrote down. It has either a `pattern` or, if improvised, numbers of its own."""

    name: str
    description: str | None = None
    pattern: str = ""
    stat: str | None = None
    size: int = 3
    mental: bool = False
    on: Reach = "enemy"
    cost: int = USUAL_COST
    damage: int = 0
    healing: int = 0
    shield: int = 0
    change: int = 0
    rounds: int = 0
    kept: bool = False


@lru_cache(maxsize=256)
def ability_of(design: Design) -> Ability:
    ability = _patterned(design) if design.pattern else _improvised(design)
    return replace(ability, key=design.name, name=design.name)


def _patterned(design: Design) -> Ability:
    if model := PSYCHIC_PATTERNS.get(design.pattern):
        return replace(model, leaves=model.condition)
    stat, rounds, mental = design.stat or "one stat", ROUNDS_FOR_SIZE[design.size], design.mental
    return {
        "damage": Ability("", on="enemy", damage=Damage("magic", per=4)),
        "debuff": Ability("", on="enemy", leaves=timed(rounds, Change(stat, -design.size), mental=mental)),
        "cripple": Ability("", on="enemy", leaves=timed(1, Change(stat, to_one=True), mental=mental)),
        "heal": Ability("", on="ally", heals=Amount("magic", per=5)),
        "bonus": Ability("", on="ally", leaves=timed(rounds, Change(stat, design.size))),
        "double": Ability("", on="ally", leaves=timed(1, Change(stat, times=2))),
        "shield": Ability("", on="ally", leaves=Condition("", (Shield(PATTERN_SHIELD),))),
    }[design.pattern]


def _improvised(design: Design) -> Ability:
    parts: list[Part] = [Shield(design.shield)] if design.shield else []
    if design.stat and design.change:
        parts.append(Change(design.stat, design.change))
    return Ability(
        "",
        on=design.on,
        cost=design.cost,
        damage=Damage(plus=design.damage) if design.damage else None,
        heals=Amount(plus=design.healing) if design.healing else None,
        leaves=Condition("", tuple(parts), design.rounds, design.kept, design.mental) if parts else None,
    )


def suggested_cost(design: Design, magic: int) -> int:
    """The usual cost for each pattern's worth that it does, twice over for an area, to the nearest 5."""
    change = abs(design.change)
    patterns = (
        Fraction(design.damage, max(1, share(magic, 4)))
        + Fraction(design.healing, max(1, share(magic, 5)))
        + Fraction(design.shield, PATTERN_SHIELD)
        + (Fraction(change, EMPOWER_POINTS) if design.kept else Fraction(change * design.rounds, 3 * 3))
    )
    spread = 2 if design.on in ("enemies", "allies") else 1
    return 5 * max(1, nearest(patterns * spread * USUAL_COST / 5))

"""The conditions that no one ability of a school owns."""

from rulesets.d100.parts import HALF, Change, Restraint, Trait
from rulesets.d100.records import Condition

PRONE = Condition(
    "prone", (Change("agility", times=HALF, only="evading"), Trait("it lasts until they stand")), ownerless=True
)
DISARMED = Condition("disarmed", (Trait("no weapon until they summon it back"),), ownerless=True)
KNOCKED_DOWN = Condition("knocked_down", (Restraint(("attack",)),), ownerless=True, one_turn=True)
LOST_TURN = Condition("lost_turn", (Restraint(("pass",), only=True),), ownerless=True, one_turn=True)
WEAKENED = Condition(
    "weakened", tuple(Change(stat, to_one=True) for stat in ("strength", "agility", "magic")), ownerless=True
)
BOUND = Condition("bound", (Change("agility", to_one=True),), kept=True, embodied=True)
PINNED = Condition(
    "pinned", (Trait("cannot attack with a weapon, firearms, Disarm, tendrils or area magic"),), kept=True
)
SPIRIT = Condition("spirit", (Trait("stays until it falls or is sent away"),), kept=True, embodied=True)
PLANT = Condition("living_plant", (Trait("stays while it is paid for"),), kept=True, embodied=True)
COPY = Condition("shadow_clone", (Trait("cannot be told from its maker"),), rounds=5, embodied=True)

COMMON = (PRONE, DISARMED, KNOCKED_DOWN, LOST_TURN, WEAKENED, BOUND, PINNED, SPIRIT, PLANT, COPY)

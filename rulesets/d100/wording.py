"""How the referee words an attack."""

from rulesets.d100.arms import BIND, DISARM, FIREARMS, LASH, SPIRIT_STRIKE, WEAPON
from rulesets.d100.records import Ability
from rulesets.d100.state import Roll

# For each way to attack that is not a spell: the attempt, and what it hits with.
PHRASES = {
    WEAPON.key: ("attacks {}", ""),
    SPIRIT_STRIKE.key: ("strikes at {}", ""),
    DISARM.key: ("tries to disarm {}", "a disarming blow"),
    LASH.key: ("lashes out at {}", "a tendril"),
    BIND.key: ("tries to bind {}", "a binding tendril"),
    **{key: (f"fires the {gun.noun} at {{}}", f"the {gun.noun}") for key, gun in FIREARMS.items()},
    "grenade": ("throws a grenade at {}", "the grenade"),
}
VERBS = {"miss": "misses", "fumble": "fumbles, and misses", "hit": "hits", "critical": "critically hits"}


def attempt(ability: Ability, targets: str) -> str:
    """Completes “Ash …”."""
    if ability.key in PHRASES:
        return PHRASES[ability.key][0].format(targets)
    return f"casts {ability.label} at {targets}"


def report(roll: Roll) -> str:
    """A roll in a sentence, as it stands before its answer."""
    means = PHRASES[roll.attack][1] if roll.attack in PHRASES else roll.attack_name
    harm = f", for {roll.damage} damage" if roll.hits and roll.damage else ""
    if roll.hits and not roll.damage and roll.attack in (WEAPON.key, LASH.key, *FIREARMS):
        harm = ", but armor stops it all"
    return f"{roll.attacker_name} {VERBS[roll.outcome]} {roll.target_name}{means and f' with {means}'}{harm}."

"""The ways to attack that belong to no school."""

from dataclasses import replace

from rulesets.d100.conditions import BOUND, DISARMED
from rulesets.d100.parts import HALF, MUST_RELOAD, USED_UP, Damage, Trait
from rulesets.d100.records import Ability, Reach, by_key

WEAPON = Ability("weapon", on="enemy", cost=0, damage=Damage("strength", per=2, armor=1, cap=9), aims_with="agility")
DISARM = Ability("disarm", on="enemy", cost=0, leaves=DISARMED, aims_with="agility")
BOLT = Ability("bolt", on="enemy", damage=Damage("magic", per=4))

LASH = Ability("tendrils", on="enemy", damage=Damage("strength", per=3, armor=1), aims_with="agility")
BIND = Ability(
    "bind", on="enemy", leaves=BOUND, aims_with="agility", trait=Trait("holds only someone of lower strength")
)
TENDRILS = (LASH, BIND)
PLANT_TENDRILS = tuple(replace(attack, cost=0) for attack in TENDRILS)
SPIRIT_STRIKE = Ability(
    "strike", on="enemy", cost=0, damage=Damage(plus=1), aims_with="agility", trait=Trait("ignores armor")
)


def _firearm(key: str, name: str, on: Reach, damage: Damage, trait: Trait | None = None) -> Ability:
    return Ability(key, on=on, cost=0, damage=damage, aims_with="agility", trait=trait, name=name)


FIREARMS = by_key(
    [
        _firearm("handgun", "Handgun", "enemy", Damage(plus=3, armor=1)),
        _firearm("rifle", "Rifle", "enemy", Damage(plus=4, armor=1)),
        _firearm("grenade", "Grenade", "enemies", Damage(plus=5, armor=1), USED_UP),
        _firearm("rpg", "RPG", "enemies", Damage(plus=6, armor=1), MUST_RELOAD),
        _firearm("anti_materiel", "Anti-materiel rifle", "enemy", Damage(plus=5, armor=HALF), MUST_RELOAD),
        _firearm("law", "LAW", "enemy", Damage(plus=6, armor=HALF), USED_UP),
    ]
)

ARMS = (WEAPON, DISARM, BOLT, *TENDRILS, SPIRIT_STRIKE, *FIREARMS.values())

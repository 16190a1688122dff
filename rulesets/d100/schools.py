"""The sixteen schools of magic, and their abilities."""

from fractions import Fraction

from rulesets.d100.conditions import PRONE
from rulesets.d100.parts import (
    BLADE_OF_LIGHT,
    CANCELS_A_HIT,
    EXTRA_ATTACK,
    HALF,
    NEEDS_SUN,
    SEES_TRULY,
    SKIPS_A_ROLL,
    SURPRISES,
    UNSEEN,
    Amount,
    Change,
    Cover,
    Damage,
    Nourishment,
    Restraint,
    Shield,
    Trait,
    WeaponBonus,
)
from rulesets.d100.records import KEPT, Ability, Condition, by_key, kept, timed

PSYCHIC = "psychic"
EMPOWER_POINTS = 5
CLEANSE_TURNS = 3
PLANT_STRENGTH = 4

PANIC = Ability("panic", on="enemy", cost=20, leaves=timed(3, Restraint(("attack",)), mental=True))
FURY = Ability(
    "fury", on="enemy", leaves=timed(3, Restraint(("attack", "summon_weapon", "stand", "pass"), only=True), mental=True)
)
EMPOWER = Ability(
    "empower", on="ally", leaves=kept(Trait(f"{EMPOWER_POINTS} points, shared among stats as you choose"))
)
CLEANSE = Ability(
    "cleanse",
    on="ally",
    trait=Trait(
        f"ends Panic, Fury and any other hold on the mind, once cast on them {CLEANSE_TURNS} turns running; "
        "paid for once, and broken by a hit on you"
    ),
    suits="affection",
)
CALL_SPIRIT = Ability(
    "spirit",
    on="self",
    cost=20,
    trait=Trait("summons a spirit with half your agility and vitality, to attack once a turn"),
)
RAISE_PLANT = Ability(
    "living_plant",
    on="self",
    trait=Trait(f"summons a plant with strength {PLANT_STRENGTH}, to use tendrils once a turn; {KEPT}"),
)

SCHOOLS: dict[str, tuple[Ability, ...]] = {
    "fire": (
        Ability("blast_jump", on="enemies", damage=Damage(plus=1), trait=Trait("you make a great leap")),
        Ability("fireball", on="enemies", cost=20, damage=Damage("magic", per=4)),
    ),
    "ice": (
        Ability("ice_shoes", on="enemy", leaves=timed(1, Change("agility", to_one=True))),
        Ability("ice_sheet", on="ally", leaves=Condition("", (Shield(3),))),
    ),
    "air": (
        Ability("dust_devil", on="enemy", leaves=timed(3, Change("agility", times=HALF))),
        Ability("wind_wall", on="self", leaves=timed(3, Change("agility", -3, only="aiming", reach="everyone"))),
    ),
    "earth": (CALL_SPIRIT, CLEANSE),
    "reinforcement": (Ability("barrier", on="ally", leaves=kept(CANCELS_A_HIT), suits="worry"), EMPOWER),
    "mental": (PANIC, FURY),
    "time": (
        Ability("haste", on="self", cost=20, leaves=kept(Change("agility", times=Fraction(3, 2)), EXTRA_ATTACK)),
        Ability("time_skip", on="self", leaves=timed(3, SKIPS_A_ROLL), suits="worry"),
    ),
    "lightning": (
        Ability("lightning_bolt", on="enemy", cost=20, damage=Damage("magic", per=4, plus=2), chance_factor=2),
        Ability("charged_weapon", on="self", leaves=kept(WeaponBonus(1, after_armor=True))),
    ),
    "sound": (
        Ability("sonic_wave", on="enemies", damage=Damage("magic", per=5)),
        Ability("anthem", on="self", leaves=timed(5, Change("agility", 3, reach="side"))),
    ),
    "darkness": (
        Ability("shroud", on="self", leaves=kept(Change("agility", times=2, only="evading"), illusion=True)),
        Ability(
            "curse", on="enemy", cost=20, leaves=timed(3, Change("strength", times=HALF), Change("magic", times=HALF))
        ),
    ),
    "illusion": (
        Ability("decoy", on="self", cost=5, leaves=kept(Cover(HALF), illusion=True)),
        Ability("invisibility", on="self", leaves=kept(Cover(HALF), UNSEEN, illusion=True)),
    ),
    "light": (
        Ability("light_blade", on="self", leaves=kept(BLADE_OF_LIGHT)),
        Ability("true_sight", on="self", cost=5, leaves=kept(SEES_TRULY)),
    ),
    "flowers": (
        RAISE_PLANT,
        Ability(
            "sunlight", on="self", leaves=timed(5, Nourishment(1, mana_times=3)), trait=NEEDS_SUN, suits="affection"
        ),
    ),
    "water": (
        Ability("water_spike", on="enemy", cost=20, damage=Damage("magic", per=4), trait=SURPRISES),
        Ability("mend", on="ally", heals=Amount("magic", per=5)),
    ),
    "gravity": (
        Ability("featherweight", on="enemy", leaves=PRONE),
        Ability("featherweight", on="ally", trait=Trait("a huge jump, which changes only the story")),
        Ability("heavy_weapon", on="self", leaves=kept(WeaponBonus(2, after_armor=False))),
    ),
    PSYCHIC: (),
}

SPELLS = [ability for abilities in SCHOOLS.values() for ability in abilities]
HOSTILE = by_key(ability for ability in SPELLS if ability.hostile)
FRIENDLY = by_key(ability for ability in SPELLS if not ability.hostile)

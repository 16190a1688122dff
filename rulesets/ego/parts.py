"""What a strike is made of. Each part says what it does, and a Unique move is several at once."""

from dataclasses import dataclass
from fractions import Fraction

from rulesets.words import signed

HITS_FOR_EXTRA_BLOWS = 3


@dataclass(frozen=True)
class Power:
    physique: int = 0

    @property
    def effect(self) -> str:
        return f"Physique {signed(self.physique)}, for more damage." if self.physique else ""


@dataclass(frozen=True)
class Precision:
    skill: int = 0
    sure: bool = False  # cannot be dodged, and each roll won doubles the damage
    rolls: int = 1

    @property
    def effect(self) -> str:
        bonus = f"Skill {signed(self.skill)}, for a better roll." if self.skill else ""
        if not self.sure:
            return bonus
        rolling = (
            ", with no roll",
            ", and outrolling them doubles the damage",
            ". Roll twice: each time you outroll them, the damage doubles",
        )
        return f"{bonus} Always hits{rolling[self.rolls]}.".strip()


@dataclass(frozen=True)
class Stinger:
    chosen_stats: int = 0  # how many the player names; with none, it drains all three
    drains_ep: bool = False
    chosen_meter: bool = False  # the player also names EP or maximum HP

    @property
    def effect(self) -> str:
        stats = ("all three stats", "a stat of your choice", "two stats of your choice")[self.chosen_stats]
        meter = ", and from EP or maximum HP" if self.chosen_meter else ", and from EP" if self.drains_ep else ""
        return f"Also drains half the damage from {stats}{meter}."


@dataclass(frozen=True)
class Combo:
    blows: int
    extra_blows: int = 0

    @property
    def effect(self) -> str:
        effect = f"{self.blows} blows, each for half damage."
        if self.extra_blows:
            effect += f" If {HITS_FOR_EXTRA_BLOWS} hit, up to {self.extra_blows} more follow until one misses."
        return effect


@dataclass(frozen=True)
class Finisher:
    share: Fraction  # of the target's HP, which the damage must exceed
    once: bool = False

    @property
    def effect(self) -> str:
        effect = f"Adds all your EP to the damage, and wins outright if it takes over {self.share} of their HP."
        return f"{effect} One try a fight." if self.once else effect


POWER = {1: Power(1), 2: Power(3), 3: Power(6), 4: Power(10), 5: Power(15)}
PRECISION = {
    1: Precision(skill=4),
    2: Precision(sure=True, rolls=0),
    3: Precision(sure=True),
    4: Precision(sure=True, skill=4),
    5: Precision(sure=True, rolls=2),
}
STINGER = {
    1: Stinger(chosen_stats=1),
    2: Stinger(chosen_stats=2),
    3: Stinger(),
    4: Stinger(drains_ep=True),
    5: Stinger(chosen_stats=1, chosen_meter=True),
}
COMBO = {1: Combo(2), 2: Combo(3), 3: Combo(4), 4: Combo(5), 5: Combo(7, extra_blows=7)}
FINISHER = {1: Finisher(Fraction(2, 3)), 3: Finisher(Fraction(1, 2)), 5: Finisher(Fraction(1, 4), once=True)}

"""The two kinds of record: an ability is something done, and a condition is what it leaves behind."""

from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass, replace
from functools import cached_property
from typing import Literal, TypeVar

from rulesets.d100.parts import Amount, Change, Damage, Part, Shield, Trait
from rulesets.words import counted, titled

P = TypeVar("P", bound=Part)

Reach = Literal["enemy", "enemies", "self", "ally", "allies"]
REACHES: dict[Reach, str] = {
    "enemy": "One enemy",
    "enemies": "Every enemy",
    "self": "Yourself",
    "ally": "You or an ally",
    "allies": "Your whole side",
}
USUAL_COST = 10
KEPT = "kept up by paying again each turn"


def sentence(clauses: Iterable[object]) -> str:
    text = "; ".join(str(clause) for clause in clauses if clause)
    return f"{text[:1].upper()}{text[1:]}."


@dataclass(frozen=True)
class Condition:
    key: str  # left empty, it is named after its ability
    parts: tuple[Part, ...]
    rounds: int = 0
    kept: bool = False
    mental: bool = False  # Cleanse ends it
    illusion: bool = False  # True sight ignores it
    ownerless: bool = False  # it outlasts whoever caused it
    one_turn: bool = False  # it ends with its bearer's turn
    embodied: bool = False  # a summon lasts as long as it does
    name: str = ""

    @cached_property
    def label(self) -> str:
        return self.name or titled(self.key)

    def each(self, kind: type[P]) -> list[P]:
        return [part for part in self.parts if isinstance(part, kind)]

    @cached_property
    def changes(self) -> list[Change]:
        return self.each(Change)

    @cached_property
    def effect(self) -> str:
        return "; ".join(map(str, self.parts))

    @property
    def duration(self) -> str:
        return KEPT if self.kept else counted(self.rounds, "round") if self.rounds else ""


def timed(rounds: int, *parts: Part, mental: bool = False) -> Condition:
    return Condition("", parts, rounds=rounds, mental=mental)


def kept(*parts: Part, illusion: bool = False) -> Condition:
    return Condition("", parts, kept=True, illusion=illusion)


@dataclass(frozen=True)
class Ability:
    """A spell, or any other way to attack: the weapon and the firearms are abilities that aim with agility."""

    key: str
    _: KW_ONLY
    on: Reach
    cost: int = USUAL_COST
    damage: Damage | None = None
    heals: Amount | None = None  # a hostile ability heals its caster
    leaves: Condition | None = None
    aims_with: str = "magic"
    chance_factor: int = 1
    trait: Trait | None = None
    suits: str = ""  # the emotion that pays for it, where its parts do not tell
    name: str = ""

    @cached_property
    def label(self) -> str:
        return self.name or titled(self.key)

    @cached_property
    def noun(self) -> str:
        """A firearm, in the middle of a sentence."""
        return self.label if self.label.isupper() else self.label.lower()

    @cached_property
    def hostile(self) -> bool:
        return self.on in ("enemy", "enemies")

    @cached_property
    def condition(self) -> Condition | None:
        if self.leaves and not self.leaves.key:
            return replace(self.leaves, key=self.key, name=self.name)
        return self.leaves

    @cached_property
    def emotion(self) -> str:
        """What a psychic pays for it with."""
        if self.suits:
            return self.suits
        if self.damage:
            return "anger"
        if self.hostile:
            return "fear" if self.leaves and self.leaves.mental else "doubt"
        if self.heals:
            return "affection"
        return "worry" if self.leaves and self.leaves.each(Shield) else "excitement"

    @cached_property
    def effect(self) -> str:
        return sentence(
            [
                self.damage,
                self.heals and f"heals {'its caster ' * self.hostile}{self.heals} HP",
                self.chance_factor != 1 and f"the chance to hit × {self.chance_factor}",
                self.leaves and self.leaves.effect,
                self.trait,
                self.leaves and self.leaves.duration,
            ]
        )

    @cached_property
    def help(self) -> str:
        return f"{REACHES[self.on]}. {self.effect}"


def by_key(abilities: Iterable[Ability]) -> dict[str, Ability]:
    return {ability.key: ability for ability in abilities}

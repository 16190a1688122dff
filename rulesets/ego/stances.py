from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from rulesets.words import listed, signed, titled

Role = Literal["attacking", "defending"]

TURNS_BETWEEN_CHANGES = 3


@dataclass(frozen=True)
class Stance:
    key: str
    attacking: Mapping[str, int] = field(default_factory=dict)
    defending: Mapping[str, int] = field(default_factory=dict)
    gives_up: str = ""  # a stat that counts as 0 when defending
    ego: int = 0
    damage_dealt: int = 0
    damage_taken: int = 0
    ep_knocked_out: int = 0
    halves_ep_lost: bool = False
    halves_ep_gained: bool = False
    bars_ego_moves: bool = False
    discount: int = 0
    finishes: bool = False

    @cached_property
    def label(self) -> str:
        return titled(self.key)

    def bonus(self, stat: str, role: Role) -> int:
        if stat == "ego":
            return self.ego
        return (self.attacking if role == "attacking" else self.defending).get(stat, 0)

    def price(self, cost: int) -> int:
        return max(0, cost - self.discount)

    @cached_property
    def effect(self) -> str:
        return " ".join(self._sentences()) or "No bonuses and no penalties."

    def _sentences(self) -> Iterator[str]:
        if self.attacking and self.attacking == self.defending:
            yield f"{_bonuses(self.attacking)}."
        else:
            if self.attacking:
                yield f"Attacking: {_bonuses(self.attacking)}."
            if self.defending:
                zero = f", but {titled(self.gives_up)} counts as 0" if self.gives_up else ""
                yield f"Defending: {_bonuses(self.defending)}{zero}."
        traits = [
            (self.gives_up == "skill", "No dodging."),
            (self.ego, f"Ego {signed(self.ego)}."),
            (self.damage_dealt, f"Damage dealt {signed(self.damage_dealt)}."),
            (self.damage_taken, f"Damage taken {signed(self.damage_taken)}."),
            (self.ep_knocked_out, f"A hit that takes EP from its target takes {self.ep_knocked_out} more."),
            (self.halves_ep_lost, "EP lost to a hit is halved."),
            (self.bars_ego_moves, "No Ego Moves."),
            (self.halves_ep_gained, "EP gained is halved."),
            (self.discount, f"Each Ego Move costs {self.discount} EP less."),
            (self.finishes, "Allows a Finisher, and must be left at the next chance."),
        ]
        yield from (sentence for applies, sentence in traits if applies)


def _bonuses(bonuses: Mapping[str, int]) -> str:
    return listed(f"{titled(stat)} {signed(amount)}" for stat, amount in bonuses.items())


def _both(amount: int) -> dict[str, int]:
    return {"physique": amount, "skill": amount}


STANCES = {
    stance.key: stance
    for stance in (
        Stance("normal"),
        Stance("defensive", attacking={"physique": -1}, defending={"physique": 2}, gives_up="skill"),
        Stance("dodgy", attacking={"skill": -1}, defending={"skill": 2}, gives_up="physique"),
        Stance("cocky", attacking=_both(-1), ego=2),
        Stance("calm", damage_taken=1, halves_ep_lost=True),
        Stance("toying", damage_dealt=-1, ep_knocked_out=3),
        Stance("aggressive", attacking=_both(1), defending=_both(-1)),
        Stance("passive", attacking=_both(-1), defending=_both(1)),
        Stance("simplicity", attacking=_both(2), defending=_both(2), bars_ego_moves=True, halves_ep_gained=True),
        Stance("special", attacking=_both(-1), defending=_both(-1), discount=3),
        Stance("final", attacking=_both(-2), defending=_both(-2), ego=-2, finishes=True),
    )
}

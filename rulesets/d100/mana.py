"""Paying for things. Most fighters have one pool of mana; a psychic has one for each emotion."""

from rulesets.d100.state import Body, Fighter, State
from rulesets.d100.stats import max_mana

PLAIN = "mana"
EMOTIONS = {
    "anger": "damage",
    "excitement": "a bonus",
    "affection": "healing",
    "worry": "a shield",
    "doubt": "a debuff",
    "fear": "a hold on the mind",
}
ABSORBED = 10


def is_psychic(body: Body) -> bool:
    return bool(body.mana) and PLAIN not in body.mana


def total_mana(body: Body) -> int:
    return sum(body.mana.values())


def gain_mana(body: Body, amount: int, pool: str = PLAIN) -> int:
    """Returns how much there was room for."""
    gained = min(amount, max_mana(body.stats["magic"]) - total_mana(body))
    body.mana[pool] += gained
    return gained


def set_mana(fighter: Fighter, total: int) -> None:
    """For a ruling. A psychic gains it in the emptier of their own emotions, and loses it from the fullest first."""
    mana = fighter.mana
    for _ in range(total - total_mana(fighter)):
        mana[min(fighter.emotions or [PLAIN], key=mana.__getitem__)] += 1
    for pool in sorted(mana, key=lambda pool: (-mana[pool], pool)):
        mana[pool] = max(0, mana[pool] + total - total_mana(fighter))


class Purse:
    """The mana that a body pays for one kind of thing with. A summon that has none draws on its owner's."""

    def __init__(self, state: State, body: Body, emotion: str) -> None:
        self.payer = body if body.mana else state.fighters[body.seat]
        self.pool = emotion if is_psychic(self.payer) else PLAIN

    @property
    def holds(self) -> int:
        return self.payer.mana[self.pool]

    def price(self, cost: int) -> str:
        return f"{cost} {self.pool}" if cost else ""

    def lacks(self, cost: int) -> str:
        """Why it cannot pay this, if it cannot."""
        return f"needs {self.price(cost)}, you have {self.holds}" if cost > self.holds else ""

    def pay(self, cost: int) -> str:
        """Returns the price, in words."""
        self.payer.mana[self.pool] -= cost
        return self.price(cost)

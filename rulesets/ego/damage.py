"""A hit's damage on its way to the defender: stances, the floor, and then the brace."""

from dataclasses import dataclass

from rulesets.ego.state import State
from rulesets.status import Result
from rulesets.table import Table
from rulesets.words import signed


@dataclass
class Damage:
    amount: int
    working: str
    floor: int = 1

    def becomes(self, amount: int, why: str) -> None:
        if amount != self.amount:
            self.amount = amount
            self.working += f", {why}"

    def add(self, amount: int, cause: str) -> None:
        if amount:
            self.becomes(self.amount + amount, f"{signed(amount)} {cause}")


def deal(state: State, name: str, damage: Damage, table: Table) -> int:
    """Lands a blow or a spell, and returns the damage taken."""
    attacker, defender, brace = state.attacker, state.defender, state.defender.brace
    damage.add(attacker.stance.damage_dealt, f"for the {attacker.stance.label} stance")
    damage.add(defender.stance.damage_taken, f"for their {defender.stance.label} stance")
    damage.becomes(max(damage.amount, damage.floor), f"but at least {damage.floor}")

    unbraced = damage.amount
    if brace and brace.halves:
        damage.becomes(unbraced // 2, f"then halved by {defender.repertoire.name(brace)}")
    elif brace and brace.blocks:
        damage.becomes(0, f"then stopped by {defender.repertoire.name(brace)}")
    defender.lose_hp(damage.amount)
    table.tell("effect", f"{name} hits {defender} for {damage.amount} damage ({damage.working}).", defender.seat)

    if defender.brace_mode == "heal":
        table.tell("effect", f"{defender} absorbs it, and regains {defender.heal(unbraced)} HP.", defender.seat)
    elif defender.brace_mode == "reflect":
        attacker.lose_hp(unbraced // 2)
        table.tell("effect", f"{defender} reflects {unbraced // 2} damage onto {attacker}.", attacker.seat)
    return damage.amount


def check_defeat(state: State) -> None:
    if state.defender.hp == 0:
        state.result = Result([state.attacker.seat], "by knockout")
    elif state.attacker.hp == 0:
        state.result = Result([state.defender.seat], "by reflecting the blow")

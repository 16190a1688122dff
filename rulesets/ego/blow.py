"""One blow: the roll, then a dodge or the damage, then EP and drain."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache

from rulesets.dice import Rolled, Throw
from rulesets.ego.damage import Damage, check_defeat, deal
from rulesets.ego.moves import Strike
from rulesets.ego.parts import Stinger
from rulesets.ego.stances import Role
from rulesets.ego.state import Fighter, State
from rulesets.ego.stats import STATS, carelessness, current, gain_ego, half_up, is_given_up
from rulesets.status import Result
from rulesets.table import Table
from rulesets.words import counted, listed, titled


@dataclass
class Attempt:
    """A strike as its player declared it."""

    strike: Strike
    name: str
    paid: int = 0
    stats: Sequence[str] = ()  # to drain
    also: str | None = None


def strike_once(state: State, attempt: Attempt, table: Table) -> int | None:
    """The damage that the defender took, or None if they dodged."""
    strike, defender = attempt.strike, state.defender
    rolls_won = sum(table.roll(*contest(state, strike)) for _ in range(strike.precision.rolls))
    if not rolls_won and not strike.precision.sure:
        table.tell("verdict", f"{defender} dodges, and gains {_earned(state, gain_ego(defender))}.", defender.seat)
        return None

    hp_before = defender.hp
    taken = deal(state, attempt.name, damage_of(state, attempt, rolls_won), table)
    if strike.earns_ep:
        _swing_ep(state, taken, table)
    if strike.stinger:
        _drain(defender, strike.stinger, attempt, taken // 2, table)
    if strike.finisher and taken > strike.finisher.share * hp_before:
        defender.hp = 0
        table.tell(
            "verdict",
            f"That is over {strike.finisher.share} of the {hp_before} HP that {defender} had left: they fall.",
            state.actor,
        )
        state.result = Result([state.actor], f"with {attempt.name}", stage=state.actor)
    else:
        check_defeat(state)
    return taken


def contest(state: State, strike: Strike) -> tuple[list[Throw], Callable[..., bool]]:
    """One roll's throws, and the judge of whether the attacker wins it."""
    attack = _throw(state.attacker, "attacking", strike.precision.skill)
    if is_given_up(state.defender, "skill", "defending"):
        return [attack], _unopposed
    return [attack, _throw(state.defender, "defending")], _judge(state.attacker_wins_ties)


def _unopposed(attack: Rolled) -> bool:
    """With no die, the defender's total is 0, which any face beats."""
    return True


@cache  # exact odds remember a judge that they have met
def _judge(attacker_wins_ties: bool) -> Callable[[Rolled, Rolled], bool]:
    return lambda attack, defence: beats(attack.total, defence.total, attacker_wins_ties)


def beats(attack: int, defence: int, attacker_wins_ties: bool) -> bool:
    return attack >= defence if attacker_wins_ties else attack > defence


def _throw(fighter: Fighter, role: Role, move_bonus: int = 0) -> Throw:
    skill = current(fighter, "skill", role, move_bonus)
    purpose = "attacks" if role == "attacking" else "defends"
    label = f"for half of Skill {skill}" + (" (dulled by EP held)" if carelessness(fighter) else "")
    return Throw(fighter.seat, purpose, fighter.stats["skill"], modifiers=[(label, skill // 2)])


def damage_of(state: State, attempt: Attempt, rolls_won: int) -> Damage:
    strike = attempt.strike
    force = current(state.attacker, "physique", "attacking", strike.power.physique)
    toughness = current(state.defender, "physique", "defending")
    damage = Damage(
        max(0, force - toughness // 2),
        f"Physique {force}, less half of their Physique {toughness}",
        floor=1 if force and toughness else 0,
    )
    if strike.precision.sure:
        damage.becomes(
            damage.amount * 2**rolls_won, "doubled by the roll" if rolls_won == 1 else "doubled by each roll"
        )
    if strike.combo:
        damage.becomes(half_up(damage.amount), "halved in a Combo")
    if strike.finisher:
        damage.add(attempt.paid, "for the EP spent")
    return damage


def _swing_ep(state: State, taken: int, table: Table) -> None:
    attacker, defender = state.attacker, state.defender
    gained = gain_ego(attacker)
    loss = taken + attacker.stance.ep_knocked_out if taken else 0
    lost = defender.lose_ep(loss // 2 if defender.stance.halves_ep_lost else loss)
    loses = f", and {defender} loses {lost} EP" if lost else ""
    table.tell("note", f"{attacker} gains {_earned(state, gained)}{loses}.")


def _earned(state: State, ep: int) -> str:
    """In the first round, it says what EP are."""
    return f"{counted(ep, 'Ego Point')} (EP) to spend on special moves" if state.attacker.turn == 1 else f"{ep} EP"


def _drain(target: Fighter, stinger: Stinger, attempt: Attempt, amount: int, table: Table) -> None:
    stats = attempt.stats or list(STATS)
    target.drain = dict.fromkeys(stats, amount) if amount else {}
    drained = [titled(stat) for stat in stats]
    if stinger.drains_ep or attempt.also == "ep":
        target.lose_ep(amount)
        drained.append("EP")
    if attempt.also == "max_hp":
        target.max_hp = max(0, target.max_hp - amount)
        target.lose_hp(amount)
        drained.append("maximum HP")
    line = f"It drains {amount} from {target}’s {listed(drained)}." if amount else "It is too light to drain anything."
    table.tell("effect", line, target.seat)

"""Quick guesses at what a strike would do, for choosing which moves to try with the real rules."""

from dataclasses import replace
from math import comb
from typing import Any

from rulesets.ego.blow import Attempt, contest, damage_of
from rulesets.ego.moves import Strike
from rulesets.ego.state import Fighter, State
from rulesets.lookahead.exact import chances


def facing(state: State, attacker: Fighter, defender: Fighter) -> State:
    """The state as if it were this attacker's turn. The fighters are shared, not copied."""
    fighters = [defender, attacker] if attacker.seat else [attacker, defender]
    return State(fighters, attacker.seat, state.attacker_wins_ties, state.round_limit)


def supposing(state: State, **changes: Any) -> State:
    """The state with these changes to its attacker."""
    return facing(state, replace(state.attacker, **changes), state.defender)


def chance_to_win_a_roll(state: State, strike: Strike) -> float:
    return float(chances(*contest(state, strike)).get(True, 0))


def likely_damage(state: State, strike: Strike, paid: int = 0) -> float:
    attempt, rolls, chance = Attempt(strike, "", paid), strike.precision.rolls, chance_to_win_a_roll(state, strike)
    a_blow = sum(
        comb(rolls, won) * chance**won * (1 - chance) ** (rolls - won) * _taken(state, attempt, won)
        for won in range(0 if strike.precision.sure else 1, rolls + 1)
    )
    return a_blow * (strike.combo.blows if strike.combo else 1)


def _taken(state: State, attempt: Attempt, rolls_won: int) -> int:
    damage, defender = damage_of(state, attempt, rolls_won), state.defender
    amount, finisher = max(damage.amount, damage.floor), attempt.strike.finisher
    if brace := defender.brace:
        amount = 0 if brace.blocks else amount // 2 if brace.halves else amount
    return max(amount, defender.hp) if finisher and amount > finisher.share * defender.hp else amount

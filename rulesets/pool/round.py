"""One round: the roll, and what comes of it."""

from rulesets.common import result_on_points
from rulesets.dice import Rolled, Throw
from rulesets.pool.state import State
from rulesets.pool.wording import attempt
from rulesets.status import Result
from rulesets.table import Table
from rulesets.words import figure, who


def play_round(state: State, table: Table) -> None:
    were_down = [fighter.down for fighter in state.fighters]
    throws = [_throw(state, state.attacker), _throw(state, state.defender)]
    lead = table.roll(throws, _lead)
    winner = None if lead == 0 else state.attacker if lead > 0 else state.defender
    table.attempted(state.attacker, landed=lead > 0)
    table.attempted(state.defender, landed=lead < 0)

    if winner is None:
        table.tell("verdict", "A tie. Nothing changes.")
    else:
        table.tell("verdict", f"{who(winner)} comes out ahead by {abs(lead)}.", winner)
        _pay_out(state, winner, abs(lead), table)
    state.last_winner = winner
    state.rounds += 1

    for seat, was_down in enumerate(were_down):
        _check_fall(state, seat, was_down, table)
    if not state.result and state.round_limit and state.rounds == 2 * state.round_limit:
        state.result = result_on_points([f.hp for f in state.fighters], [f.starting_hp for f in state.fighters])
    if state.result:
        return

    if state.slow_post and winner is not None:
        table.tell("place", f"{who(winner)} may tell this one later.", winner)
    if winner == state.attacker and not state.slow_post:
        state.owed = "narrate"
    else:
        swap_roles(state)


def swap_roles(state: State) -> None:
    state.attacker, state.owed = state.defender, "attack"


def _lead(attack: Rolled, defence: Rolled) -> int:
    return attack.total - defence.total


def _throw(state: State, seat: int) -> Throw:
    fighter = state.fighters[seat]
    assert fighter.stat
    return Throw(seat, attempt(state, seat), sides=6, count=fighter.stats[fighter.stat])


def _pay_out(state: State, winner: int, margin: int, table: Table) -> None:
    if state.fighters[winner].resting:
        seat, fighter = winner, state.fighters[winner]
        gain = min(margin, fighter.starting_hp - fighter.hp)
        fighter.hp += gain
        table.tell("effect", f"{who(seat)} rests, and {f'regains {gain} HP' if gain else 'is at full HP'}.", seat)
    else:
        seat, fighter = 1 - winner, state.fighters[1 - winner]
        fighter.hp -= margin
        table.tell("effect", f"{who(seat)} takes {margin} damage.", seat)
    table.tell("meter", f"{who(seat)}: {figure(fighter.hp)}/{fighter.starting_hp} HP", seat)


def _check_fall(state: State, seat: int, was_down: bool, table: Table) -> None:
    fighter = state.fighters[seat]
    if fighter.down and state.second_wind and not fighter.has_fallen:
        fighter.has_fallen = True
        table.tell("note", f"{who(seat)} is down, and has one round to find a second wind.", seat)
    elif fighter.down:
        state.result = Result([1 - seat], "by knockout")
    elif was_down:
        table.tell("note", f"{who(seat)} finds a second wind.", seat)

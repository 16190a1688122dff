"""How a fight would go from here if everyone kept their spells up, attacked, and had average luck."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import msgspec

from rulesets.d100.answers import FATE_TO_SHRUG
from rulesets.d100.conditions import DISARMED
from rulesets.d100.effects import end
from rulesets.d100.parts import CANCELS_A_HIT, SKIPS_A_ROLL, Shield
from rulesets.d100.state import Body, Fighter, State
from rulesets.d100.summons import under_orders
from rulesets.d100.tactics.volleys import Shot, shots, volley
from rulesets.d100.upkeep import expire, keep_up, recover
from rulesets.table import QuietTable

ROUNDS_AHEAD = 5
TRUST = 0.96  # in each turn ahead, against the one before
A_SHRUG = (0, 0.6, 0.95, 1.15, 1.3, 1.4)  # in hits, by the enemy's turns left: with more, a critical will come
ODD_FATE = 0.2  # in hits


class Turn(NamedTuple):
    side: int
    dealt: float
    healed: int
    hardest_hit: int


def outlook(state: State, side: int) -> float:
    """The HP that a side stands to gain on the other."""
    # The turns ahead do not depend on HP or fate, so states that differ only in those share them.
    alike = replace(state, fighters=[replace(fighter, hp=1, fate=0) for fighter in state.fighters])
    turns = _turns_ahead(msgspec.msgpack.encode(alike))

    before = [sum(fighter.hp for fighter in state.still_in(each)) for each in (0, 1)]
    hp = [before[each] + _reserves(state, each, turns) for each in (0, 1)]
    for number, turn in enumerate(turns):
        trust, enemy = TRUST**number, 1 - turn.side
        hp[turn.side] += trust * turn.healed
        hp[enemy] -= trust * turn.dealt
        if hp[enemy] <= 0:
            break
    return (hp[side] - before[side]) - (hp[1 - side] - before[1 - side])


def _reserves(state: State, side: int, turns: tuple[Turn, ...]) -> float:
    """What a side's fate and shields are worth, in HP."""
    theirs = [turn.hardest_hit for turn in turns if turn.side != side]
    own = [turn.hardest_hit for turn in turns if turn.side == side]
    worth = 0.0
    for fighter in state.still_in(side):
        shrugs, odd = divmod(fighter.fate, FATE_TO_SHRUG)
        # Each shrug after the first has fewer hits to choose from.
        worth += max(theirs, default=0) * sum(A_SHRUG[max(0, len(theirs) - 2 * each)] for each in range(shrugs))
        worth += max(own, default=0) * ODD_FATE * odd
        shields = [
            shield for e in state.effects_on(fighter) if not e.shield_used for shield in e.condition.each(Shield)
        ]
        worth += sum(min(shield.stops, max(theirs, default=0)) for shield in shields)
    return worth


@lru_cache(maxsize=512)
def _turns_ahead(packed: bytes) -> tuple[Turn, ...]:
    state, turns = msgspec.msgpack.decode(packed, type=State), []
    aims = Aims(state)
    side, fighters = state.side, [state.fighters[seat] for seat in state.to_move]
    for _ in range(2 * ROUNDS_AHEAD):
        if fighters := [each for each in fighters if not state.round_limit or each.turns < state.round_limit]:
            _, dealt, healed, hits = zip(*(_average_turn(state, fighter, aims) for fighter in fighters), strict=True)
            turns.append(Turn(side, sum(dealt), sum(healed), max(hits)))
        side = 1 - side
        fighters = state.still_in(side)
    return tuple(turns)


class Aims:
    """Each body's shots, worked out again only when the effects in play have changed."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.known: dict[tuple[object, ...], list[Shot]] = {}

    def of(self, body: Body) -> list[Shot]:
        state = self.state
        key = (
            body.id,
            len(body.guns),
            *((each.key, each.bearer) for each in state.effects if not each.condition.one_turn),
        )
        if key not in self.known:
            self.known[key] = shots(state, body, state.still_in(1 - body.side)[0])
        return self.known[key]


def _average_turn(state: State, fighter: Fighter, aims: Aims) -> Turn:
    table, fighter.hp = QuietTable(), 1
    recover(state, fighter, table)
    keep_up(state, fighter, (), table)
    fired: list[Shot] = []
    for body in (fighter, *under_orders(state, fighter)):
        if disarmed := state.under(body, DISARMED):
            end(state, disarmed, table)  # which takes the action
        else:
            fired += volley(state, body, aims.of(body))
    expire(state, fighter, table)
    dealt = fighter.turns_at_a_time * sum(shot.likely for shot in fired if not _foiled(state, shot))
    return Turn(fighter.side, dealt, fighter.hp - 1, max((shot.damage for shot in fired), default=0))


def _foiled(state: State, shot: Shot) -> bool:
    """Uses up the target's Time skip or Barrier, if they have one."""
    if ward := state.having(shot.target, SKIPS_A_ROLL) or state.having(shot.target, CANCELS_A_HIT):
        end(state, ward, QuietTable())
    return ward is not None

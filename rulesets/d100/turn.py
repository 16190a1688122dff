"""A turn from end to end, and whose turn comes next."""

from rulesets.common import result_on_points
from rulesets.d100.actions import act, carry_out
from rulesets.d100.answers import answer, answer_by_default, take_rolls
from rulesets.d100.improvising import accept, give_back
from rulesets.d100.state import Fighter, State
from rulesets.d100.stats import current
from rulesets.d100.summons import grow, loose_holds, summon_of, tighten
from rulesets.d100.upkeep import begin_extra_turn, charge, expire, keep_up, recover, regenerate
from rulesets.dice import Rolled, Throw
from rulesets.ruleset import Json
from rulesets.table import Table
from rulesets.words import listed, who

FREE_ACTIONS = ("regenerate", "charge", "grow", "tighten")


def take_turn(state: State, fighter: Fighter, move: Json, table: Table) -> None:
    state.to_move.remove(fighter.seat)
    if fighter.opens_a_round:
        # The prompt leaves out the answers after one that ends the move.
        for roll, choices in zip(take_rolls(fighter), move.get("answers", []), strict=False):
            answer(state, roll, choices, table)
        if fighter.out or state.result:
            return
        recover(state, fighter, table)
        keep_up(state, fighter, move.get("drop", []), table)
        fighter.extra_turns = fighter.turns_at_a_time - 1
    elif not fighter.acting_again:
        begin_extra_turn(state, fighter)
    take_free_actions(state, fighter, move, table)

    act(state, fighter, move, table)
    if move.get("shows", fighter.shows) != fighter.shows:
        fighter.shows = move["shows"]
        table.tell("note", f"{fighter.name} shows {fighter.shows}.", fighter.seat)
    if move["action"] != "improvise":
        _finish_turn(state, fighter, move.get("orders", {}), table)


def _finish_turn(state: State, fighter: Fighter, orders: Json, table: Table) -> None:
    """All that follows the action. After an invention, it waits until that is accepted."""
    carry_out(state, fighter, orders, table)
    expire(state, fighter, table)
    if fighter.extra_turns and not fighter.out:
        state.to_move = sorted([*state.to_move, fighter.seat])


def take_free_actions(state: State, fighter: Fighter, move: Json, table: Table) -> None:
    if move.get("regenerate"):
        regenerate(state, fighter, move["regenerate"], table)
    if move.get("charge"):
        charge(fighter, table)
    if move.get("grow") and (plant := summon_of(state, fighter.seat, "plant")):
        grow(state, plant, table)
    for hold in loose_holds(state, fighter.seat):
        if hold.bearer in move.get("tighten", []):
            tighten(state, hold, table)
    fighter.took_free_action |= any(move.get(key) for key in FREE_ACTIONS)


def give_verdict(state: State, seat: int, move: Json, table: Table) -> None:
    proposal = state.proposals[0]
    table.tell("verdict", f"{who(seat)} {move['action']}s “{proposal.design.name}”.", seat)
    if move["action"] == "accept":
        accept(state, proposal, table)
        _finish_turn(state, state.fighters[proposal.seat], proposal.orders, table)
    else:
        give_back(state, proposal, table)


def move_on(state: State, table: Table) -> None:
    """After any move: calls time at the round limit, or hands over once the side has finished."""
    if state.result:
        return
    for proposal in list(state.proposals):
        if proposal.target is not None and not state.find(proposal.target):
            give_back(state, proposal, table)
    if state.proposals:
        return
    if state.is_at_the_limit:
        _end_at_the_limit(state, table)
    elif not state.to_move:
        _hand_to(state, 1 - state.side)


def _end_at_the_limit(state: State, table: Table) -> None:
    fighters = state.fighters
    if state.last_word and any(roll.outcome != "miss" for each in fighters for roll in each.rolls):
        table.tell("note", "That was the last turn, so the rolls still waiting take effect now.")
        answer_by_default(state, fighters, table)
    hp, starting_hp = [each.hp for each in fighters], [each.starting_hp for each in fighters]
    state.result = state.result or result_on_points(hp, starting_hp, [each.side for each in fighters])


def open_fight(state: State, table: Table) -> None:
    """The side with the quickest fighter starts."""

    def speed(fighter: Fighter) -> int:
        return current(state, fighter, "agility") + current(state, fighter, "luck")

    quickest = [max(state.still_in(side), key=speed) for side in (0, 1)]
    speeds = [speed(fighter) for fighter in quickest]
    side = None if speeds[0] == speeds[1] else speeds.index(max(speeds))
    why = "with the lower roll" if side is None else f"with more agility and luck: {max(speeds)} against {min(speeds)}"
    while side is None:
        side = table.roll([Throw(fighter.seat, "rolls to start", 100) for fighter in quickest], _lower)
    _hand_to(state, side)
    verb = "goes" if len(state.to_move) == 1 else "go"
    table.tell("verdict", f"{listed(map(who, state.to_move))} {verb} first, {why}.", quickest[side].seat)


def _lower(first: Rolled, second: Rolled) -> int | None:
    return None if first.total == second.total else int(second.total < first.total)


def _hand_to(state: State, side: int) -> None:
    state.side, state.to_move = side, [fighter.seat for fighter in state.still_in(side)]

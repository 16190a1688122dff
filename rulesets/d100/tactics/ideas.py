"""The few turns worth trying: some ways to answer, each with some things to do next."""

from collections.abc import Iterator
from itertools import product

from rulesets.d100.answers import FATE_TO_SHRUG, answer, default_answer, take_rolls
from rulesets.d100.designs import suggested_cost
from rulesets.d100.state import Fighter, State
from rulesets.d100.stats import current
from rulesets.d100.tactics.actions import attack_orders, later_actions, present_actions
from rulesets.d100.upkeep import begin_extra_turn, keep_up, kept_up, recover
from rulesets.engine import copied
from rulesets.ruleset import Json
from rulesets.table import QuietTable


def ideas(state: State, seat: int, *, farsighted: bool) -> Iterator[Json]:
    if not state.to_move:
        yield _verdict(state)
        return
    fighter = state.fighters[seat]
    openings: list[Json] = [{"answers": answers} for answers in _ways_to_answer(fighter)]
    if farsighted and fighter.opens_a_round:
        costly = dict.fromkeys(effect.key for effect in kept_up(state, seat) if effect.upkeep)
        openings += [opening | {"drop": [key]} for key in costly for opening in openings[:2]]

    going_on = []
    for opening in openings:
        after = _rehearsed(state, seat, opening)
        if after.fighters[seat].out or after.result:
            yield opening
        else:
            going_on.append((after, opening | _always_worth_adding(after, after.fighters[seat])))
    for actions in (present_actions, later_actions) if farsighted else (present_actions,):
        for after, opening in going_on:
            yield from (opening | action for action in actions(after, after.fighters[seat]))


def _verdict(state: State) -> Json:
    """A good sport accepts an improvised ability that is fairly priced, even to their own cost."""
    proposal = state.proposals[0]
    usual_cost = suggested_cost(proposal.design, current(state, state.fighters[proposal.seat], "magic"))
    return {"action": "accept" if proposal.design.cost >= usual_cost else "refuse", "ability": proposal.design.name}


def _ways_to_answer(fighter: Fighter) -> list[list[Json]]:
    """Each policy for fate, criticals and fumbles, applied to all the waiting rolls."""
    rolls = fighter.rolls
    harmful = [index for index, roll in enumerate(rolls) if roll.hits and roll.damage and roll.target == fighter.id]
    harmful.sort(key=lambda index: -rolls[index].damage * (2 if rolls[index].outcome == "critical" else 1))
    most_shrugs = min(len(harmful), fighter.fate // FATE_TO_SHRUG)

    ways: list[list[Json]] = []
    for knockdown, self_hit, shrugs in product(
        (False, True), (False, True), sorted({0, min(1, most_shrugs), most_shrugs})
    ):
        answers = [default_answer(roll) for roll in rolls]
        for index, roll in enumerate(rolls):
            if index in harmful[:shrugs]:
                answers[index]["fate"] = True
            elif knockdown and roll.outcome == "critical":
                answers[index]["critical"] = "knockdown"
            elif self_hit and roll.outcome == "fumble" and roll.self_damage:
                answers[index]["fumble"] = "self_hit"
        if answers not in ways:
            ways.append(answers)
    return ways


def _rehearsed(state: State, seat: int, opening: Json) -> State:
    """A copy of the state, as the fighter's action will find it."""
    state, table = copied(state), QuietTable()
    fighter = state.fighters[seat]
    for roll, choices in zip(take_rolls(fighter), opening["answers"], strict=True):
        if not (fighter.out or state.result):
            answer(state, roll, choices, table)
    if fighter.out or state.result or fighter.acting_again:
        return state
    if fighter.extra_turns:
        begin_extra_turn(state, fighter)
    else:
        recover(state, fighter, table)
        keep_up(state, fighter, opening.get("drop", ()), table)
    return state


def _always_worth_adding(state: State, fighter: Fighter) -> Json:
    charge = fighter.can_use("killing_blow") and fighter.killing_blow == "idle" and not fighter.acting_again
    return {"charge": charge, "orders": attack_orders(state, fighter) or None}

"""A turn: the opposed roll, what comes of it, and the turn's end."""

from typing import NamedTuple

from rulesets.common import result_on_points
from rulesets.d20.actions import ACTIONS, NATURAL_20_DAMAGE, STRONG_DAMAGE, Action
from rulesets.d20.conditions import CONDITIONS, EDGE, GUARDING, HELD, OFF_BALANCE, WINDED, Condition, Role
from rulesets.d20.sheet import STARTING_HP
from rulesets.d20.state import Attempt, State
from rulesets.dice import Rolled, Throw
from rulesets.status import Result
from rulesets.table import Table
from rulesets.words import listed, titled, who

FOILS = {
    "grab": "breaks away",
    "push": "stands firm",
    "intimidate": "is not cowed",
    "skill": "sees it coming",
    "test": "gets the better of it",
    "flee": "cuts off the escape",
}


class Contest(NamedTuple):
    actor_wins: bool
    why: str
    actor_rolled_20: bool
    rolled_1: tuple[bool, bool]  # the actor, the resister


def judge(actor: Rolled, resister: Rolled) -> Contest:
    naturals = (actor.natural, resister.natural)
    if actor.natural != resister.natural and (20 in naturals or 1 in naturals):
        wins = actor.natural > resister.natural
        why = ", with a natural 20" if 20 in naturals else ", as {loser} rolls a natural 1"
    else:
        wins = actor.total > resister.total
        why = ", as a tie goes to the one who resists" if actor.total == resister.total else ""
    return Contest(wins, why, actor.natural == 20, (actor.natural == 1, resister.natural == 1))


def resist(state: State, attempt: Attempt, attribute: str, table: Table) -> None:
    """Rolls, and reports it in the author's five lines."""
    actor, resister = state.actor, state.resister
    throws = [
        _throw(state, actor, "actor", attempt.attribute, ACTIONS[attempt.action].verb),
        _throw(state, resister, "resister", attribute, "resists"),
    ]
    contest = table.roll(throws, judge)
    winner = actor if contest.actor_wins else resister
    table.attempted(actor, landed=contest.actor_wins)
    table.attempted(resister, landed=not contest.actor_wins)
    deed = _outcome(attempt, attribute, actor_wins=contest.actor_wins)
    verdict = f"{who(winner)} {deed}{contest.why.format(loser=who(1 - winner))}."
    table.tell("verdict", verdict, winner)

    effects = _succeed(state, attempt, contest) if contest.actor_wins else _fail(state, attempt)
    for seat, stumbled in zip((actor, resister), contest.rolled_1, strict=True):
        if stumbled:
            effects.append(_give(state, seat, OFF_BALANCE))
    if attempt.strong:
        effects.append(_give(state, actor, WINDED))
    outcome = " ".join(dict.fromkeys(effects))
    table.tell("effect", outcome)
    table.tell("meter", " · ".join(f"{who(s)}: {f.hp}/{STARTING_HP} HP" for s, f in enumerate(state.fighters)))

    state.to_tell = f"{verdict} {outcome}"
    end_turn(state)


def act_unresisted(state: State, action: Action, table: Table) -> None:
    table.tell("declare", f"{who(state.actor)} {action.verb}.", state.actor)
    if action.actor_is:
        table.tell("effect", _give(state, state.actor, action.actor_is), state.actor)
    state.to_tell = ""
    end_turn(state)


def end_turn(state: State) -> None:
    fighter = state.fighters[state.actor]
    fighter.conditions = {key: turns and turns - 1 for key, turns in fighter.conditions.items() if turns != 1}
    state.actor, state.attempt = state.resister, None
    state.fighters[state.actor].lose(GUARDING)
    state.turns += 1
    if not state.result and state.round_limit and state.turns == 2 * state.round_limit:
        state.result = result_on_points([each.hp for each in state.fighters], [STARTING_HP] * 2)


def modifiers(state: State, seat: int, role: Role) -> list[Condition]:
    return [CONDITIONS[key] for key in state.fighters[seat].conditions if role in CONDITIONS[key].roles]


def _throw(state: State, seat: int, role: Role, attribute: str, purpose: str) -> Throw:
    fighter, conditions = state.fighters[seat], modifiers(state, seat, role)
    for condition in conditions:
        if condition.used_up:
            fighter.lose(condition)
    bonuses = [(titled(attribute), fighter.attributes[attribute]), *((c.key, c.bonus) for c in conditions)]
    return Throw(seat, purpose, sides=20, modifiers=bonuses)


def _outcome(attempt: Attempt, resisted_with: str, *, actor_wins: bool) -> str:
    """What the one with the better roll does."""
    if attempt.action == "attack":
        return "hits" if actor_wins else "dodges" if resisted_with == "agility" else "blocks"
    return "succeeds" if actor_wins else FOILS[attempt.action]


def _succeed(state: State, attempt: Attempt, contest: Contest) -> list[str]:
    action, actor = ACTIONS[attempt.action], state.fighters[state.actor]
    effects = [_hurt(state, attempt, contest)] if action.damage else []
    if action.target_is:
        effects.append(_give(state, state.resister, action.target_is))
    if action.actor_is:
        effects.append(_give(state, state.actor, action.actor_is))
    if action.escapes:
        state.result = Result([], f"{who(state.actor)} gets away")
        effects.append(f"{state.result}.")
    if actor.has(HELD):
        actor.lose(HELD)
        effects.append(f"{who(state.actor)} breaks free.")
    return effects or [f"The story goes {who(state.actor)}’s way."]


def _hurt(state: State, attempt: Attempt, contest: Contest) -> str:
    extras = {"a strong attack": STRONG_DAMAGE} if attempt.strong else {}
    if attempt.action == "attack" and contest.actor_rolled_20:
        extras["the natural 20"] = NATURAL_20_DAMAGE
    damage = ACTIONS[attempt.action].damage + sum(extras.values())
    target = state.fighters[state.resister]
    target.hp = max(0, target.hp - damage)
    if target.hp == 0:
        state.result = Result([state.actor], "by knockout")
    causes = listed(f"{amount} for {cause}" for cause, amount in extras.items())
    return f"{who(state.resister)} takes {damage} damage{f', including {causes}' if causes else ''}."


def _fail(state: State, attempt: Attempt) -> list[str]:
    effects = ["No damage." if ACTIONS[attempt.action].damage else "Nothing comes of it."]
    if state.fighters[state.resister].has(GUARDING):
        effects.append(_give(state, state.resister, EDGE))
    return effects


def _give(state: State, seat: int, condition: Condition) -> str:
    state.fighters[seat].gain(condition)
    becomes = "has an edge" if condition is EDGE else f"is {condition.key}"
    return f"{who(seat)} {becomes} ({condition.effect.removesuffix('.')})."

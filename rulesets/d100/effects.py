"""What can happen to a body: effects come and go, HP rises and falls, and it leaves the fight."""

from collections.abc import Iterable
from typing import Literal

from rulesets.d100.designs import ability_of
from rulesets.d100.records import Ability, Condition
from rulesets.d100.state import Body, Effect, Fighter, State
from rulesets.status import Result
from rulesets.table import Table
from rulesets.words import counted

Points = Iterable[tuple[str, int]]
Exit = Literal["unconscious", "conceded", "warped away"]
VICTORIES: dict[Exit, str] = {"unconscious": "by knockout", "conceded": "by concession", "warped away": "by retreat"}


def attach(state: State, effect: Effect, table: Table) -> Effect:
    """A body holds one effect of each name, so this one replaces any other."""
    for old in state.effects_on(state.body(effect.bearer)):
        if old.key == effect.key:
            end(state, old, table, quietly=True)
    state.effects.append(effect)
    return effect


def afflict(state: State, body: Body, condition: Condition, table: Table) -> None:
    """For a condition that has no caster."""
    attach(state, Effect(condition.key, body.id), table)


def bestow(
    state: State, caster: Body, ability: Ability, bearer: Body, table: Table, *, times: int = 1, points: Points = ()
) -> Effect:
    """Leaves an ability's condition on its target, for `times` its rounds."""
    condition = ability.condition
    assert condition
    effect = Effect(condition.key, bearer.id, points=dict(points), design=caster.designs.get(ability.key))
    rounds = condition.rounds * times
    if not condition.ownerless:
        effect.caster = caster.id
    if rounds:
        effect.until = state.fighters[caster.seat].turns + rounds
    if condition.kept:
        effect.upkeep, effect.emotion = ability.cost, ability.emotion
    if is_shut_out(state, ability, bearer):
        table.tell("effect", f"{ability.label} does not take hold: an enemy's is on {bearer.name}.", bearer.seat)
        return effect
    has = f"{'is under' if ability.hostile else 'has'} {condition.label}"
    is_or_has = f"is {condition.key}" if condition.ownerless or condition.embodied else has
    lasting = f" for {counted(rounds, 'round')}" if rounds else ""
    attach(state, effect, table)
    table.tell("effect", f"{bearer.name} {is_or_has}{lasting}: {effect.condition.effect}.", bearer.seat)
    return effect


def is_shut_out(state: State, ability: Ability, bearer: Body) -> bool:
    """A friendly effect never replaces a hostile one of the same name."""
    held = None if ability.hostile or not ability.condition else state.under(bearer, ability.condition)
    return bool(held and held.design and ability_of(held.design).hostile)


def end(state: State, effect: Effect, table: Table, *, quietly: bool = False) -> None:
    """Ends it, unless something else has already."""
    if effect not in state.effects:
        return
    state.effects.remove(effect)
    bearer = state.find(effect.bearer)
    if bearer and not quietly:
        ending = "is gone" if effect.summon == bearer.id else f"no longer has {effect.condition.label}"
        if effect.summon not in (None, bearer.id) or effect.condition.ownerless:
            ending = f"is no longer {effect.key}"
        table.tell("note", f"{bearer.name} {ending}.", bearer.seat)
    if effect.condition.embodied and (summon := state.find(effect.summon)):
        dismiss(state, summon, table)


def heal(body: Body, amount: int, table: Table, cause: str = "") -> None:
    if gained := min(amount, body.max_hp - body.hp):
        body.hp += gained
        source = f" from {cause}" if cause else ""
        table.tell("meter", f"{body.name} regains {gained} HP{source}: {body.hp}/{body.max_hp} HP.", body.seat)


def hurt(state: State, body: Body, damage: int, table: Table, remark: str = "") -> None:
    body.hp = max(0, body.hp - damage)
    table.tell("effect", f"{body.name} takes {damage} damage{remark}: {body.hp}/{body.max_hp} HP.", body.seat)
    if body.hp:
        return
    if isinstance(body, Fighter):
        table.tell("verdict", f"{body.name} falls unconscious.", body.seat)
        put_out(state, body, "unconscious", table)
    else:
        table.tell("verdict", f"That is the end of {body.name}.", body.seat)
        dismiss(state, body, table)


def dismiss(state: State, summon: Body, table: Table) -> None:
    state.summons = [each for each in state.summons if each is not summon]
    _end_all_of(state, summon, table)


def put_out(state: State, fighter: Fighter, how: Exit, table: Table) -> None:
    fighter.out, fighter.rolls, fighter.cleansing = how, [], None
    state.to_move = [seat for seat in state.to_move if seat != fighter.seat]
    state.proposals = [proposal for proposal in state.proposals if proposal.seat != fighter.seat]
    _end_all_of(state, fighter, table)  # their summons go with the effects that embody them
    if not state.still_in(fighter.side):
        state.result = Result([each.seat for each in state.fighters if each.side != fighter.side], VICTORIES[how])


def _end_all_of(state: State, body: Body, table: Table) -> None:
    for effect in list(state.effects):
        if body.id in (effect.bearer, effect.caster, effect.summon):
            end(state, effect, table)

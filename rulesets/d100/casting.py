"""Friendly abilities, which need no roll."""

from functools import partial

from rulesets.d100.effects import bestow, end, heal
from rulesets.d100.mana import Purse
from rulesets.d100.records import Ability
from rulesets.d100.schools import CALL_SPIRIT, CLEANSE, CLEANSE_TURNS, RAISE_PLANT
from rulesets.d100.state import Body, BodyId, Cleansing, Fighter, State
from rulesets.d100.stats import current
from rulesets.d100.summons import call_spirit, raise_plant
from rulesets.table import Table


def allies(state: State, caster: Body) -> list[Body]:
    return [body for body in state.bodies(caster.side) if body.kind != "bindings"]


def cost_of(caster: Fighter, ability: Ability, target: BodyId | None) -> int:
    return 0 if ability is CLEANSE and _casts_so_far(caster, target) else ability.cost


def cast(
    state: State, caster: Fighter, ability: Ability, target: BodyId | None, points: dict[str, int], table: Table
) -> None:
    price = Purse(state, caster, ability.emotion).pay(cost_of(caster, ability, target))
    on = "" if target in (None, caster.id) else f" on {state.body(target).name}"
    table.tell("declare", f"{caster.name} casts {ability.label}{on}{price and f' ({price})'}.", caster.seat)
    if ability is CALL_SPIRIT:
        call_spirit(state, caster, table)
    elif ability is RAISE_PLANT:
        raise_plant(state, caster, table)
    elif ability is CLEANSE:
        _cleanse(state, caster, state.body(target), table)
    else:
        one = caster if target is None else state.body(target)
        healing = ability.heals.given(partial(current, state, caster)) if ability.heals else 0
        for ally in allies(state, caster) if ability.on == "allies" else [one]:
            heal(ally, healing, table)
            if ability.leaves:
                bestow(state, caster, ability, ally, table, points=points.items())


def _casts_so_far(caster: Fighter, ally: BodyId | None) -> int:
    return caster.cleansing.casts if caster.cleansing and caster.cleansing.ally == ally else 0


def _cleanse(state: State, caster: Fighter, ally: Body, table: Table) -> None:
    casts = _casts_so_far(caster, ally.id) + 1
    if casts < CLEANSE_TURNS:
        caster.cleansing = Cleansing(ally.id, casts, caster.turns)
        table.tell("note", f"That is turn {casts} of the {CLEANSE_TURNS} that it takes.", caster.seat)
        return
    caster.cleansing = None
    table.tell("effect", f"{ally.name}'s mind is clear.", ally.seat)
    for effect in state.effects_on(ally):
        if effect.condition.mental:
            end(state, effect, table)

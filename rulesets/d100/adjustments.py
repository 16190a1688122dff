"""Summons and effects, as rulings change them."""

from rulesets.adjustments import Adjustments, Summon
from rulesets.d100.conditions import WEAKENED
from rulesets.d100.effects import dismiss, end
from rulesets.d100.state import Effect, State
from rulesets.d100.turn import move_on
from rulesets.table import Table


class D100Adjustments(Adjustments[State]):
    def summons(self, state: State) -> dict[str, Summon]:
        return {str(each.id): Summon(each.name, each.hp, each.max_hp) for each in state.summons}

    def set_summons_hp(self, state: State, key: str, hp: int, table: Table) -> None:
        summon = state.body(key)
        summon.hp = hp
        if not hp:
            table.tell("verdict", f"That is the end of {summon.name}.", summon.seat)
            dismiss(state, summon, table)
            move_on(state, table)

    def effects(self, state: State, seat: int) -> dict[str, str]:
        labels = {WEAKENED.key: WEAKENED.label} if state.fighters[seat].weak_hours else {}
        for key, effect in _held(state, seat).items():
            where = "" if effect.bearer == seat else f" (on their {state.body(effect.bearer).label})"
            labels[key] = effect.condition.label + where
        return labels

    def end_effect(self, state: State, seat: int, key: str, table: Table) -> None:
        if effect := _held(state, seat).get(key):
            end(state, effect, table, quietly=True)
            move_on(state, table)
        else:
            for body in (state.fighters[seat], *state.summons_of(seat)):
                body.weak_hours = 0


def _held(state: State, seat: int) -> dict[str, Effect]:
    """Not the one that a summon is made of: that goes with its HP."""
    bodies = (state.fighters[seat], *state.summons_of(seat))
    held = (effect for body in bodies for effect in state.effects_on(body) if effect.summon != body.id)
    return {effect.key if effect.bearer == seat else f"{effect.bearer}.{effect.key}": effect for effect in held}

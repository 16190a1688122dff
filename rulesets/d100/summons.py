"""Spirits, plants, copies and bindings. Each is a body that lasts as long as one effect does."""

from dataclasses import replace

from rulesets.d100.conditions import BOUND, COPY, PINNED, PLANT, SPIRIT, WEAKENED
from rulesets.d100.effects import attach, dismiss
from rulesets.d100.mana import PLAIN, Purse
from rulesets.d100.parts import Change, share
from rulesets.d100.powers import COPY_COST, GROWTH_COST, OFFENSIVE_POWERS, PIN_COST
from rulesets.d100.schools import PLANT_STRENGTH, RAISE_PLANT
from rulesets.d100.state import Body, Effect, Fighter, Kind, State
from rulesets.d100.stats import STATS, current, max_hp
from rulesets.table import Table
from rulesets.words import counted


def summon_of(state: State, seat: int, kind: Kind) -> Body | None:
    return next((summon for summon in state.summons_of(seat) if summon.kind == kind), None)


def under_orders(state: State, fighter: Fighter) -> list[Body]:
    """The summons that act this turn: none does on the turn that it appears."""
    return [summon for summon in state.summons_of(fighter.seat) if summon.turns and summon.kind != "bindings"]


def call_spirit(state: State, caster: Fighter, table: Table) -> None:
    stats = _lasting_stats(caster)
    halved = {stat: share(stats[stat], 2) for stat in ("agility", "vitality")}
    spirit = _appear(state, caster, "spirit", stats | halved | {"strength": 1, "magic": 1})
    attach(state, Effect(SPIRIT.key, spirit.id, caster.id, upkeep=0, summon=str(spirit.id)), table)
    table.tell("effect", f"{spirit.name} appears, with {spirit.hp} HP.", caster.seat)


def raise_plant(state: State, caster: Fighter, table: Table) -> None:
    if old := summon_of(state, caster.seat, "plant"):
        dismiss(state, old, table)
    plant = _appear(state, caster, "plant", _lasting_stats(caster) | {"strength": PLANT_STRENGTH, "magic": 1})
    effect = Effect(PLANT.key, plant.id, caster.id, None, RAISE_PLANT.cost, RAISE_PLANT.emotion, str(plant.id))
    attach(state, effect, table)
    table.tell("effect", f"{plant.name} springs up, with {plant.hp} HP.", caster.seat)


def grow(state: State, plant: Body, table: Table) -> None:
    price = Purse(state, plant, "excitement").pay(GROWTH_COST)
    plant.stats["strength"] += 1
    table.tell("note", f"{plant.name} grows to strength {plant.stats['strength']}, for {price}.", plant.seat)


def make_copies(state: State, caster: Fighter, copies: int, handed: int, table: Table) -> None:
    price = Purse(state, caster, "excitement").pay(copies * (COPY_COST + handed))
    table.tell("declare", f"{caster.name} makes {counted(copies, 'copy', 'copies')} ({price}).", caster.seat)
    for _ in range(copies):
        copy = _appear(state, caster, "copy", _lasting_stats(caster) | {"vitality": 1})
        copy.label = f"copy {state.summoned}"
        copy.mana = {PLAIN: handed}
        copy.schools, copy.designs = list(caster.schools), dict(caster.designs)
        copy.powers = [power for power in caster.powers if power in OFFENSIVE_POWERS]
        copy.waits = {power: turns for power, turns in caster.waits.items() if power != "killing_blow"}
        attach(state, Effect(COPY.key, copy.id, caster.id, caster.turns + COPY.rounds, summon=str(copy.id)), table)


def lookalikes(state: State, body: Body) -> list[Body]:
    """The bodies that an attack aimed at this one may meet, itself first."""
    copies = [each for each in state.summons_of(body.seat) if each.kind == "copy" and body.kind == "fighter"]
    return [body, *copies]


def wind_bindings(state: State, hold: Effect) -> None:
    """Gives a hold its body, which can be attacked."""
    binder = state.body(hold.caster)
    bindings = _appear(state, binder, "bindings", dict.fromkeys(STATS, 1))
    bindings.hp = bindings.max_hp = share(current(state, binder, "vitality"), 2)
    bindings.label = f"binding on {state.body(hold.bearer).name}"
    hold.summon = str(bindings.id)


def loose_holds(state: State, seat: int) -> list[Effect]:
    holds = [effect for effect in state.cast_by(seat) if effect.key == BOUND.key]
    return [hold for hold in holds if not state.under(state.body(hold.bearer), PINNED)]


def pin(state: State, hold: Effect, table: Table) -> None:
    attach(state, replace(hold, key=PINNED.key, upkeep=PIN_COST), table)
    victim = state.body(hold.bearer)
    table.tell("effect", f"{victim.name} is pinned, and {PINNED.effect}.", victim.seat)


def tighten(state: State, hold: Effect, table: Table) -> None:
    binder = state.body(hold.caster)
    price = Purse(state, binder, hold.emotion).pay(PIN_COST)
    table.tell("note", f"{binder.name} tightens the bindings, for {price}.", binder.seat)
    pin(state, hold, table)


def _lasting_stats(caster: Body) -> dict[str, int]:
    """The sheet's stats: a passing effect is not handed on, but a Killing Blow's weakness is."""
    return caster.stats | {change.stat: 1 for change in WEAKENED.each(Change) if caster.weak_hours}


def _appear(state: State, owner: Body, kind: Kind, stats: dict[str, int]) -> Body:
    state.summoned += 1
    hp = max_hp(stats["vitality"])
    body_id = f"{kind}-{state.summoned}"
    body = Body(id=body_id, seat=owner.seat, side=owner.side, kind=kind, label=kind, stats=stats, hp=hp, max_hp=hp)
    state.summons.append(body)
    return body

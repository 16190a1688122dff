"""The steps of a turn around its action: recovery, upkeep, free actions and expiry."""

from collections.abc import Collection

from rulesets.d100.effects import end, heal
from rulesets.d100.mana import Purse, gain_mana, is_psychic
from rulesets.d100.parts import Nourishment
from rulesets.d100.powers import CHARGING_TURNS, KILLING_BLOW_TIMES, REGENERATION_COST
from rulesets.d100.state import Effect, Fighter, State
from rulesets.d100.stats import current, mana_recovery
from rulesets.table import Table


def recover(state: State, fighter: Fighter, table: Table) -> None:
    for body in (fighter, *state.summons_of(fighter.seat)):
        body.turns += 1
        body.waits = {power: turns - 1 for power, turns in body.waits.items() if turns > 1}

    mana = mana_recovery(current(state, fighter, "magic"))
    if fighter.can_use("regeneration"):
        heal(fighter, 1, table, "Regeneration")
    for effect in state.effects_on(fighter):
        for nourishment in effect.condition.each(Nourishment):
            heal(fighter, nourishment.hp, table, effect.condition.label)
            mana *= nourishment.mana_times
    if not is_psychic(fighter) and (gained := gain_mana(fighter, mana)):
        table.tell("note", f"{fighter.name} recovers {gained} mana.", fighter.seat)


def begin_extra_turn(state: State, fighter: Fighter) -> None:
    fighter.extra_turns -= 1
    for body in (fighter, *state.summons_of(fighter.seat)):
        body.turns = max(1, body.turns)  # a new summon now takes orders
        if not state.barrage_recharge:
            body.waits.pop("barrage", None)


def kept_up(state: State, seat: int) -> list[Effect]:
    return [effect for effect in state.cast_by(seat) if effect.upkeep is not None]


def by_payment(effects: list[Effect]) -> list[list[Effect]]:
    """Each is paid for by itself, but an invention is paid for once, however many it is on."""
    payments: dict[object, list[Effect]] = {}
    for index, effect in enumerate(effects):
        payments.setdefault((effect.caster, effect.key) if effect.design else index, []).append(effect)
    return list(payments.values())


def keep_up(state: State, fighter: Fighter, drop: Collection[str], table: Table) -> None:
    for kept in kept_up(state, fighter.seat):
        if kept.key in drop:
            end(state, kept, table)
    for effects in by_payment(kept_up(state, fighter.seat)):
        # One may have gone with an older one that went unpaid, as a hold does with its plant.
        effect = next((each for each in effects if each in state.effects), None)
        if effect and effect.upkeep:
            purse, label = Purse(state, state.body(effect.caster), effect.emotion), effect.condition.label
            if purse.lacks(effect.upkeep):
                table.tell("note", f"{purse.payer.name} cannot pay to keep {label} up.", fighter.seat)
                for each in effects:
                    end(state, each, table)
            else:
                price = purse.pay(effect.upkeep)
                table.tell("note", f"{purse.payer.name} keeps {label} up, for {price}.", fighter.seat)


def regenerate(state: State, fighter: Fighter, hp: int, table: Table) -> None:
    price = Purse(state, fighter, "affection").pay(hp * REGENERATION_COST)
    table.tell("note", f"{fighter.name} pays {price} to regenerate.", fighter.seat)
    heal(fighter, hp, table)


def charge(fighter: Fighter, table: Table) -> None:
    fighter.killing_blow, fighter.waits["killing_blow"] = "charged", CHARGING_TURNS
    promise = f"in {CHARGING_TURNS} turns, one attack can deal {KILLING_BLOW_TIMES} times its damage"
    table.tell("note", f"{fighter.name} begins to charge a Killing Blow: {promise}.", fighter.seat)


def expire(state: State, fighter: Fighter, table: Table) -> None:
    for effect in state.cast_by(fighter.seat):
        if effect.until == fighter.turns and not fighter.extra_turns:
            end(state, effect, table)
    for body in (fighter, *state.summons_of(fighter.seat)):
        for effect in state.effects_on(body):
            if effect.condition.one_turn:
                end(state, effect, table, quietly=True)
    if fighter.cleansing and fighter.cleansing.turn < fighter.turns:
        fighter.cleansing = None
        table.tell("note", f"{fighter.name} breaks off the Cleanse.", fighter.seat)
    fighter.acting_again = fighter.took_free_action = False

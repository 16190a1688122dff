"""Step 1 of a turn: the defender says what each roll against them came to."""

from collections.abc import Iterable
from dataclasses import replace

from rulesets.d100.arms import BIND, FIREARMS
from rulesets.d100.conditions import KNOCKED_DOWN, LOST_TURN
from rulesets.d100.effects import afflict, bestow, end, heal, hurt
from rulesets.d100.parts import CANCELS_A_HIT, UNSEEN, Shield
from rulesets.d100.records import Ability
from rulesets.d100.repertoire import known_attacks
from rulesets.d100.state import Body, Fighter, Roll, State
from rulesets.d100.summons import pin, wind_bindings
from rulesets.engine import copied
from rulesets.ruleset import Json
from rulesets.table import QuietTable, Table

FATE_TO_SHRUG = 2
DEFAULTS = {"fumble": "lose_turn", "critical": "double"}


def take_rolls(fighter: Fighter) -> list[Roll]:
    rolls, fighter.rolls = fighter.rolls, []
    return rolls


def default_answer(roll: Roll) -> Json:
    return {roll.outcome: DEFAULTS[roll.outcome]} if roll.outcome in DEFAULTS else {}


def answer(state: State, roll: Roll, choices: Json, table: Table) -> None:
    target = state.find(roll.target)
    if target and roll.hits:
        _take_hit(state, roll, target, choices, table)
    elif target and roll.outcome == "fumble":
        _punish_fumble(state, roll, choices["fumble"], table)


def answer_by_default(state: State, fighters: Iterable[Fighter], table: Table) -> None:
    for fighter in fighters:
        for roll in take_rolls(fighter):
            if not (fighter.out or state.result):
                answer(state, roll, default_answer(roll), table)


def damage_waiting(state: State, fighter: Fighter) -> int:
    """What the rolls against a fighter would take from them, with the default answers."""
    rehearsal = replace(copied(state), result=None)
    answer_by_default(rehearsal, [rehearsal.fighters[fighter.seat]], QuietTable())
    return fighter.hp - rehearsal.fighters[fighter.seat].hp


def _punish_fumble(state: State, roll: Roll, price: str, table: Table) -> None:
    attacker = state.find(roll.attacker)
    if not attacker or price == "complication":
        table.tell("effect", f"The fumble by {roll.attacker_name} changes only the story.")
    elif price == "lose_turn":
        afflict(state, attacker, LOST_TURN, table)
        table.tell("effect", f"The fumble costs {attacker.name} their next turn: they can only pass.", attacker.seat)
    else:
        table.tell("effect", f"The fumble turns the attack on {attacker.name}.", attacker.seat)
        hurt(state, attacker, roll.self_damage, table)


def _take_hit(state: State, roll: Roll, target: Body, choices: Json, table: Table) -> None:
    if barrier := state.having(target, CANCELS_A_HIT):
        end(state, barrier, table, quietly=True)
        table.tell("effect", f"{target.name}'s Barrier breaks, and cancels the hit.", target.seat)
        return

    attacker = state.find(roll.attacker)
    times = 2 if choices.get("critical") == "double" else 1
    damage = roll.damage * times
    if choices.get("fate"):
        target.fate -= FATE_TO_SHRUG
        table.tell("effect", f"{target.name} spends {FATE_TO_SHRUG} fate, and shrugs off {damage} damage.", target.seat)
    elif damage := _past_shields(state, target, damage, table):
        hurt(state, target, damage, table, ", as a critical counts double" if times > 1 else "")
    elif not (attacker and _ability(attacker, roll).leaves):
        table.tell("effect", f"{target.name} takes no damage.", target.seat)

    if attacker:
        _land_effect(state, roll, attacker, times, table)
    if state.find(target.id):
        _reel(state, target, knocked_down=choices.get("critical") == "knockdown", table=table)


def _past_shields(state: State, target: Body, damage: int, table: Table) -> int:
    for effect in state.effects_on(target):
        for shield in effect.condition.each(Shield):
            if damage and not effect.shield_used:
                stopped = min(damage, shield.stops)
                damage -= stopped
                table.tell("effect", f"{target.name}'s {effect.condition.label} stops {stopped} damage.", target.seat)
                effect.shield_used = True
                if len(effect.condition.parts) == 1:
                    end(state, effect, table, quietly=True)
    return damage


def _ability(attacker: Body, roll: Roll) -> Ability:
    return (FIREARMS | known_attacks(attacker))[roll.attack]  # a used-up firearm is no longer known


def _land_effect(state: State, roll: Roll, attacker: Body, times: int, table: Table) -> None:
    ability = _ability(attacker, roll)
    if ability.heals:
        heal(attacker, ability.heals.plus, table, ability.label)
    target = state.find(roll.target)
    if ability.leaves and target and target.kind != "bindings":
        effect = bestow(state, attacker, ability, target, table, times=times)
        if ability.key == BIND.key:
            wind_bindings(state, effect)
        if roll.tight:
            pin(state, effect, table)


def _reel(state: State, target: Body, *, knocked_down: bool, table: Table) -> None:
    if knocked_down:
        afflict(state, target, KNOCKED_DOWN, table)
        table.tell("effect", f"{target.name} is knocked down, and cannot attack this turn.", target.seat)
    if invisibility := state.having(target, UNSEEN):
        end(state, invisibility, table)
    if isinstance(target, Fighter) and target.cleansing:
        target.cleansing = None
        table.tell("note", f"The hit breaks {target.name}'s Cleanse.", target.seat)

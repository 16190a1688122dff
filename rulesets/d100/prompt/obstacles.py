"""Why something cannot be done just now. Each function gives the reason, or nothing."""

from rulesets.d100.arms import BIND, FIREARMS, SPIRIT_STRIKE, WEAPON
from rulesets.d100.attacks import Entry
from rulesets.d100.conditions import DISARMED, PINNED
from rulesets.d100.mana import Purse
from rulesets.d100.parts import BLADE_OF_LIGHT, Restraint
from rulesets.d100.records import Ability
from rulesets.d100.state import Body, Fighter, State
from rulesets.d100.stats import current
from rulesets.words import counted


def untransformed(body: Body) -> str:
    return "until you transform, you can use only firearms" if body.transforming else ""


def restrained(state: State, body: Body, action: str) -> str:
    for effect in state.effects_on(body):
        for restraint in effect.condition.each(Restraint):
            if restraint.bars(action):
                return f"you {restraint} ({effect.condition.label})"
    return ""


def pinned(state: State, body: Body) -> str:
    return f"you are pinned, and {PINNED.effect}" if state.under(body, PINNED) else ""


def power_unready(body: Body, power: str) -> str:
    turns = body.waits.get(power)
    return untransformed(body) or (f"not ready until {counted(turns, 'turn')} from now" if turns else "")


def killing_blow_unready(fighter: Fighter) -> str:
    stages = {"idle": "it must be charged first", "spent": "it comes once a fight, and is spent"}
    return stages.get(fighter.killing_blow) or power_unready(fighter, "killing_blow")


def cannot_attack_with(state: State, body: Body, ability: Ability) -> str:
    if ability.key in FIREARMS:
        if not any(gun.loaded for gun in body.guns if gun.key == ability.key):
            return "it must be reloaded"
    elif body.transforming:
        return untransformed(body)
    if ability is WEAPON and state.under(body, DISARMED) and not state.having(body, BLADE_OF_LIGHT):
        return "you are disarmed"
    needs_room = ability.on == "enemies" or (ability.aims_with == "agility" and ability is not SPIRIT_STRIKE)
    return (pinned(state, body) if needs_room else "") or Purse(state, body, ability.emotion).lacks(ability.cost)


def cannot_target(state: State, entry: Entry, target: Body) -> str:
    if target.kind == "bindings" and not entry.ability.damage:
        return "only damage does anything to bindings"
    if entry.ability.key == BIND.key:
        mine, theirs = entry.stat(state, "strength"), current(state, target, "strength")
        if theirs >= mine:
            return f"binding needs a lower strength than your {mine}, and theirs is {theirs}"
    return ""


def cannot_spend_fate(attacker: Body, targets: list[Body]) -> str:
    for target in targets:
        if target.can_use("third_eye"):
            return f"{target.name} has Third eye"
    return f"needs {len(targets)} fate, you have {attacker.fate}" if attacker.fate < len(targets) else ""

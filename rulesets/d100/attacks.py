"""An attack entry: what it costs, its chance and damage, and its rolls."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, partial
from math import prod

from rulesets.d100.arms import WEAPON
from rulesets.d100.conditions import PRONE
from rulesets.d100.effects import end
from rulesets.d100.mana import Purse
from rulesets.d100.parts import (
    BLADE_OF_LIGHT,
    EXTRA_ATTACK,
    MUST_RELOAD,
    SEES_TRULY,
    SKIPS_A_ROLL,
    SURPRISES,
    UNSEEN,
    USED_UP,
    Cover,
    Use,
    WeaponBonus,
)
from rulesets.d100.powers import FOCUS_EFFECTS, FOCUS_RECHARGE, FOCUSES, KILLING_BLOW_TIMES, PIN_COST, WEAKNESS_HOURS
from rulesets.d100.records import Ability
from rulesets.d100.repertoire import known_attacks
from rulesets.d100.state import Body, BodyId, Outcome, Roll, State
from rulesets.d100.stats import armor, current, highest_critical, lowest_fumble
from rulesets.d100.summons import lookalikes
from rulesets.d100.wording import attempt, report
from rulesets.dice import Rolled, Throw
from rulesets.rounding import nearest
from rulesets.ruleset import Json
from rulesets.table import Table
from rulesets.words import listed

EVEN_CHANCE = 50
BEST_CHANCE = 90


@dataclass
class Entry:
    """One entry of `attacks`. With no `target` it is against every enemy."""

    attacker: Body
    ability: Ability
    target: BodyId | None = None
    fate: bool = False
    focus: str | None = None
    killing_blow: bool = False
    area: bool = False  # spread by Barrage
    tight: bool = False
    extra: bool = False  # the one more that Barrage allows

    def stat(self, state: State, stat: str, use: Use = "") -> int:
        return current(state, self.attacker, stat, use, extra=FOCUSES[self.focus] if self.focus else ())

    def targets(self, state: State) -> list[Body]:
        return list(state.bodies(1 - self.attacker.side)) if self.target is None else [state.body(self.target)]


def attacks_without_barrage(state: State, body: Body) -> int:
    return 2 if state.having(body, EXTRA_ATTACK) else 1


def attack(state: State, attacker: Body, entries: list[Json], table: Table) -> None:
    allowed = attacks_without_barrage(state, attacker)
    for index, values in enumerate(entries):
        choices = {key: value for key, value in values.items() if key != "with"}
        entry = Entry(attacker, known_attacks(attacker)[values["with"]], extra=index >= allowed, **choices)
        commit(state, entry, table)
        make_rolls(state, entry, table)
        follow_through(state, entry, table)


def commit(state: State, entry: Entry, table: Table) -> None:
    """Declares the entry, and spends all that it takes."""
    attacker, ability = entry.attacker, entry.ability
    price = Purse(state, attacker, ability.emotion).pay(ability.cost + PIN_COST * entry.tight)
    fate = len(entry.targets(state)) * entry.fate
    attacker.fate -= fate
    if ability.trait in (MUST_RELOAD, USED_UP):
        gun = next(gun for gun in attacker.guns if gun.key == ability.key and gun.loaded)
        gun.loaded = False
        if ability.trait == USED_UP:
            attacker.guns.remove(gun)
    if entry.focus:
        attacker.waits["focused_assault"] = FOCUS_RECHARGE + 1
    barrage = entry.area or entry.extra
    if barrage:
        attacker.waits["barrage"] = state.barrage_recharge + 1

    if entry.killing_blow:
        name = state.fighters[attacker.seat].killing_blow_name
        call = f": “{name}”" if name else ""
        table.tell("declare", f"{attacker.name} unleashes a Killing Blow{call}!", attacker.seat, stage="Killing Blow")
    focus = entry.focus and f"focused, for {FOCUS_EFFECTS[entry.focus]}"
    spent = [price, fate and f"{fate} fate, for a sure hit", focus, barrage and _barrage_as(entry)]
    details = "; ".join(str(each) for each in spent if each)
    targets = listed(target.name for target in entry.targets(state))
    line = f"{attacker.name} {attempt(ability, targets)}{details and f' ({details})'}."
    table.tell("declare", line, attacker.seat)


def _barrage_as(entry: Entry) -> str:
    return "spread by Barrage" if entry.area else "an extra attack, by Barrage"


def make_rolls(state: State, entry: Entry, table: Table) -> None:
    attacker = entry.attacker
    for aimed_at in entry.targets(state):
        target = aimed_at if entry.target is None else _body_met(state, attacker, aimed_at, table)
        roll = Roll(
            attacker.id,
            target.id,
            entry.ability.key,
            _outcome(state, entry, target, table),
            damage(state, entry, target),
            damage(state, entry, attacker),
            entry.tight,
            attacker.name,
            target.name,
            entry.ability.label,
        )
        state.fighters[target.seat].rolls.append(roll)
        table.attempted(attacker.seat, landed=roll.hits)
        table.tell("verdict", report(roll), attacker.seat, stage="Critical hit" if roll.outcome == "critical" else "")


def follow_through(state: State, entry: Entry, table: Table) -> None:
    """What an entry does to its maker, hit or miss."""
    attacker = entry.attacker
    if invisibility := state.having(attacker, UNSEEN):
        end(state, invisibility, table)
    if entry.killing_blow:
        maker = state.fighters[attacker.seat]
        maker.killing_blow, sharers = "spent", lookalikes(state, maker)
        for body in sharers:
            body.weak_hours = WEAKNESS_HOURS
        weakened = f"{maker.name} and every copy are" if len(sharers) > 1 else f"{maker.name} is"
        table.tell("note", f"{weakened} weakened: strength, agility and magic are 1.", maker.seat)


def chance(state: State, entry: Entry, target: Body) -> int:
    seen_truly = bool(state.having(entry.attacker, SEES_TRULY))
    evading = current(state, target, "agility", "evading", seen_truly=seen_truly)
    if entry.ability.trait == SURPRISES and _unprepared(state, target, entry.attacker):
        evading = 1
    conditions = [effect.condition for effect in state.effects_on(target)]
    covers = [cover for each in conditions if not (seen_truly and each.illusion) for cover in each.each(Cover)]
    factor = entry.ability.chance_factor * prod(cover.factor for cover in covers)
    aiming = entry.stat(state, entry.ability.aims_with, "aiming")
    return min(BEST_CHANCE, nearest(Fraction(EVEN_CHANCE * aiming * factor, evading)))


def damage(state: State, entry: Entry, target: Body) -> int:
    formula = entry.ability.damage
    if not formula:
        return 0
    amount = formula.given(partial(entry.stat, state))
    stopped = nearest(armor(current(state, target, "vitality")) * formula.armor)
    bonuses = []
    if entry.ability is WEAPON:
        bonuses = [bonus for each in state.effects_on(entry.attacker) for bonus in each.condition.each(WeaponBonus)]
        stopped = 0 if state.having(entry.attacker, BLADE_OF_LIGHT) else stopped
    amount = max(0, amount + sum(bonus.damage for bonus in bonuses if not bonus.after_armor) - stopped)
    amount = min(amount, formula.cap or amount) + sum(bonus.damage for bonus in bonuses if bonus.after_armor)
    if state.min_damage:
        amount = max(1, amount)
    return amount * (KILLING_BLOW_TIMES if entry.killing_blow else 1)


def _unprepared(state: State, target: Body, attacker: Body) -> bool:
    ambushed = state.having(attacker, UNSEEN) and not state.having(target, SEES_TRULY)
    return bool(ambushed or target.turns == 0 or state.under(target, PRONE))


def _body_met(state: State, attacker: Body, aimed_at: Body, table: Table) -> Body:
    bodies = lookalikes(state, aimed_at)
    if len(bodies) == 1:
        return aimed_at
    throw = Throw(attacker.seat, "picks among the copies", len(bodies), aim=f"1 is the real {aimed_at.name}")
    return bodies[table.roll([throw], lambda die: int(die.natural)) - 1]


def _outcome(state: State, entry: Entry, target: Body, table: Table) -> Outcome:
    if time_skip := state.having(target, SKIPS_A_ROLL):
        end(state, time_skip, table, quietly=True)
        table.tell("note", f"{target.name} skips through time, so no die is rolled.", target.seat)
        return "miss"
    if entry.fate:
        return "hit"
    needed, luck = chance(state, entry, target), entry.stat(state, "luck")
    critical, fumble = highest_critical(luck), lowest_fumble(luck)
    attacker = entry.attacker
    purpose = f"rolls{attacker.label and f' for their {attacker.label}'} against {target.name}"
    aim = f"hits on {needed} or less, critical on {critical} or less"
    return table.roll([Throw(attacker.seat, purpose, 100, aim=aim)], _judge(needed, critical, fumble))


@cache  # exact odds remember a judge that they have met
def _judge(needed: int, critical: int, fumble: int) -> Callable[[Rolled], Outcome]:
    def judge(die: Rolled) -> Outcome:
        if die.natural <= critical:
            return "critical"
        if die.natural >= fumble:
            return "fumble"
        return "hit" if die.natural <= needed else "miss"

    return judge

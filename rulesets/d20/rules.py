from collections.abc import Sequence

from rulesets.adjustments import Adjustments
from rulesets.common import ask_first, ask_round_limit, first_seat
from rulesets.d20.actions import ACTIONS, STRONG_DAMAGE
from rulesets.d20.conditions import CONDITIONS, HELD, WINDED, Role
from rulesets.d20.guide import GUIDE
from rulesets.d20.sheet import ATTRIBUTES, STARTING_HP, ask_sheet
from rulesets.d20.state import Attempt, Fighter, State
from rulesets.d20.tactics import D20Tactics
from rulesets.d20.turn import act_unresisted, modifiers, resist
from rulesets.forms import Form, Option
from rulesets.ruleset import Json, Ruleset, Setup
from rulesets.status import Duty, Meter, Status, Tag, Turns
from rulesets.table import Table
from rulesets.words import listed, signed, titled, who


class D20Adjustments(Adjustments[State]):
    def effects(self, state: State, seat: int) -> dict[str, str]:
        return {key: titled(key) for key in CONDITIONS if key in state.fighters[seat].conditions}

    def end_effect(self, state: State, seat: int, key: str, table: Table) -> None:
        state.fighters[seat].lose(CONDITIONS[key])


class OpposedD20(Ruleset[State]):
    key = "d20"
    guide = GUIDE
    state_type = State
    adjustments = D20Adjustments()
    tactics = D20Tactics()
    idle_action = "defend"
    occasional_keys = ("attribute", "strong", "skill")

    def options(self, form: Form, seats: int) -> None:
        ask_first(form)
        ask_round_limit(form)

    def sheet(self, form: Form, options: Json, seat: int) -> None:
        ask_sheet(form)

    def start(self, setup: Setup, table: Table) -> State:
        fighters = [
            Fighter({key: sheet[key] for key in ATTRIBUTES}, sheet["skills"], STARTING_HP) for sheet in setup.sheets
        ]
        return State(fighters, first_seat(setup.options["first"], table), setup.options["round_limit"])

    def waiting(self, state: State) -> list[int]:
        return [state.resister if state.attempt else state.actor]

    def duty(self, state: State, seat: int) -> Duty:
        if state.attempt:
            brief = f"{_declaration(state.actor, state.attempt)} Roll now, and write once you know how it went."
            return Duty("resist", brief, "Roll to resist")
        if state.to_tell:
            return Duty("act", f"{state.to_tell} Tell it, then make your own move.")
        return Duty("act", "Write what you try, not whether it works.")

    def prompt(self, state: State, seat: int, form: Form) -> None:
        if state.attempt:
            form.choice("action", "Action", [Option("resist", "Resist")])
            _ask_attribute(state, seat, "resister", ACTIONS[state.attempt.action].resisted_with, form)
            return

        fighter = state.fighters[seat]
        no_escape = "you are held" if fighter.has(HELD) else ""
        actions = [
            Option(key, action.label, action.effect, unavailable=no_escape if action.escapes else "")
            for key, action in ACTIONS.items()
        ]
        key = form.choice("action", "Action", actions, initial="attack")
        if key and ACTIONS[key].acts_with:
            _ask_attribute(state, seat, "actor", ACTIONS[key].acts_with, form)
        if key == "attack":
            cost = f"Hit or miss, you are winded until the end of your next turn: {WINDED.effect}"
            form.toggle("strong", "Strong attack", figure=f"{signed(STRONG_DAMAGE)} damage", help=cost)
        if key == "skill" and fighter.skills:
            skills = [Option(name, name) for name in dict.fromkeys(fighter.skills)]
            form.choice("skill", "Skill", skills, default=None)

    def apply(self, state: State, seat: int, move: Json, table: Table) -> None:
        if state.attempt:
            resist(state, state.attempt, move["attribute"], table)
        elif ACTIONS[move["action"]].acts_with:
            state.attempt = Attempt(**move)
            table.tell("declare", _declaration(seat, state.attempt), seat)
        else:
            act_unresisted(state, ACTIONS[move["action"]], table)

    def rounds_played(self, state: State) -> int:
        return state.turns // 2

    def turns_of(self, state: State, seat: int) -> Turns:
        finished = (state.turns + (seat != state.actor)) // 2
        return Turns(finished + (seat == state.actor and state.attempt is not None), finished)

    def status(self, state: State, seat: int) -> Status:
        fighter = state.fighters[seat]
        tags = [
            Tag(titled(each.key), signed(each.bonus), each.effect, "good" if each.bonus > 0 else "bad")
            for each in map(CONDITIONS.__getitem__, fighter.conditions)
        ]
        return Status([Meter("hp", "HP", fighter.hp, STARTING_HP)], tags=tags)


def _ask_attribute(state: State, seat: int, role: Role, allowed: Sequence[str], form: Form) -> None:
    bonuses = state.fighters[seat].attributes
    options = [Option(key, titled(key), ATTRIBUTES[key], signed(bonuses[key])) for key in allowed]
    extras = listed(f"{signed(each.bonus)} {each.key}" for each in modifiers(state, seat, role))
    form.choice(
        "attribute",
        "With" if role == "actor" else "Resist with",
        options,
        initial=max(allowed, key=bonuses.__getitem__),
        help=extras and f"This roll also has {extras}.",
    )


def _declaration(seat: int, attempt: Attempt) -> str:
    deed = "makes a strong attack" if attempt.strong else ACTIONS[attempt.action].verb
    if attempt.skill:
        deed = f"tries “{attempt.skill}”"
    return f"{who(seat)} {deed}, using {titled(attempt.attribute)}."

from rulesets.d100.adjustments import D100Adjustments
from rulesets.d100.answers import damage_waiting
from rulesets.d100.effects import put_out
from rulesets.d100.guide import GUIDE
from rulesets.d100.improvising import judges
from rulesets.d100.mana import set_mana
from rulesets.d100.opening import ask_options, harmless_weapons, line_up
from rulesets.d100.prompt import ask_turn, ask_verdict
from rulesets.d100.sequels import carried_over
from rulesets.d100.sheet import ask_sheet, card
from rulesets.d100.state import State
from rulesets.d100.status import duty_of, status_of
from rulesets.d100.tactics import D100Tactics
from rulesets.d100.turn import give_verdict, move_on, open_fight, take_turn
from rulesets.d100.upgrades import from_revision_1
from rulesets.engine import copied
from rulesets.forms import Form
from rulesets.forms.summary import Line
from rulesets.ruleset import Json, Ruleset, Setup
from rulesets.status import Duty, Status, Turns
from rulesets.table import Table

OCCASIONAL_KEYS = {
    "a sheet": ("emotions", "powers", "killing_blow_name", "stowed", "stat", "size", "mental"),
    "a turn": ("answers", "drop", "regenerate", "charge", "grow", "tighten", "orders", "shows"),
    "an answer": ("fumble", "critical", "fate"),
    "an action": ("attacks", "ability", "target", "points", "firearm", "copies", "mana", "invention"),
    "an attack": ("area", "focus", "killing_blow", "tight"),
    "an invention": ("damage", "shield", "change", "kept", "rounds"),
}


class FreeformD100(Ruleset[State]):
    key = "d100"
    guide = GUIDE
    state_type = State
    tactics = D100Tactics()
    adjustments = D100Adjustments()
    revision = 2
    most_fighters = 8
    idle_action = "pass"
    sheet_options = ("points", "max_powers")
    boss_options = ("max_hp", "turns")
    occasional_keys = frozenset(key for keys in OCCASIONAL_KEYS.values() for key in keys)

    def options(self, form: Form, seats: int) -> None:
        ask_options(form, seats)

    def sheet(self, form: Form, options: Json, seat: int) -> None:
        ask_sheet(form, options, seat)

    def start(self, setup: Setup, table: Table) -> State:
        state = line_up(setup)
        open_fight(state, table)
        return state

    def waiting(self, state: State) -> list[int]:
        return list(state.to_move) or judges(state, state.proposals[0])

    def duty(self, state: State, seat: int) -> Duty:
        return duty_of(state, state.fighters[seat])

    def prompt(self, state: State, seat: int, form: Form) -> None:
        if state.to_move:
            rehearsal = copied(state)
            ask_turn(rehearsal, rehearsal.fighters[seat], form)
        else:
            ask_verdict(state, form)

    def apply(self, state: State, seat: int, move: Json, table: Table) -> None:
        if state.to_move:
            take_turn(state, state.fighters[seat], move, table)
        else:
            give_verdict(state, seat, move, table)
        move_on(state, table)

    def status(self, state: State, seat: int) -> Status:
        return status_of(state, state.fighters[seat])

    def concede(self, state: State, seat: int, table: Table) -> None:
        fighter = state.fighters[seat]
        fighter.unanswered = damage_waiting(state, fighter)
        put_out(state, fighter, "conceded", table)
        move_on(state, table)

    def set_meter(self, state: State, seat: int, key: str, value: int) -> None:
        if key == "mana":
            set_mana(state.fighters[seat], value)
        else:
            setattr(state.fighters[seat], key, value)

    def rounds_played(self, state: State) -> int:
        return min(fighter.turns for fighter in state.fighters if not fighter.out)

    def turns_of(self, state: State, seat: int) -> Turns:
        fighter = state.fighters[seat]
        is_under_way = not fighter.opens_a_round or any(proposal.seat == seat for proposal in state.proposals)
        return Turns(fighter.turns, fighter.turns - is_under_way)

    def card(self, form: Form) -> list[Line]:
        return card(form)

    def cautions(self, setup: Setup) -> list[str]:
        return harmless_weapons(line_up(setup))

    def sequel(self, state: State, hours: int) -> Json:
        return carried_over(state, hours)

    def upgrade(self, state: Json, revision: int) -> Json:
        return from_revision_1(state)

from rulesets.adjustments import Adjustments
from rulesets.common import ask_first, ask_round_limit, first_seat
from rulesets.ego import cautions, sheet, standing
from rulesets.ego.chain import STINGER_RULES
from rulesets.ego.guide import GUIDE
from rulesets.ego.lengths import likely_length
from rulesets.ego.prompt import OCCASIONAL_RULES, ask_turn
from rulesets.ego.state import Fighter, State
from rulesets.ego.stats import STATS
from rulesets.ego.tactics import EgoTactics
from rulesets.ego.turn import play_turn
from rulesets.forms import Form, Option
from rulesets.forms.summary import Line
from rulesets.ruleset import Json, Ruleset, Setup
from rulesets.status import Duty, Status, Turns
from rulesets.table import Table

TIES = [Option("attacker", "The attacker"), Option("defender", "The defender")]


class EgoAdjustments(Adjustments[State]):
    """Only a drain is done to a fighter. Stances, braces and charges are their own choices."""

    def effects(self, state: State, seat: int) -> dict[str, str]:
        return {"drained": "Drained"} if state.fighters[seat].drain else {}

    def end_effect(self, state: State, seat: int, key: str, table: Table) -> None:
        state.fighters[seat].drain = {}


class EgoDuel(Ruleset[State]):
    key = "ego"
    guide = GUIDE
    state_type = State
    adjustments = EgoAdjustments()
    tactics = EgoTactics()
    idle_action = "wait"
    occasional_keys = frozenset({*OCCASIONAL_RULES, *STINGER_RULES, "mode", "unique"})

    def options(self, form: Form, seats: int) -> None:
        hp = form.number("hp", "HP", 30, 200, default=100, help="For each fighter, before Magic takes its share.")
        ask_round_limit(form)
        form.note(likely_length(hp, form.values["round_limit"]))
        form.choice("ties", "A tied roll goes to", TIES, default="attacker")
        ask_first(form)

    def sheet(self, form: Form, options: Json, seat: int) -> None:
        sheet.ask_sheet(form, options)

    def card(self, form: Form) -> list[Line]:
        return sheet.card(form)

    def cautions(self, setup: Setup) -> list[str]:
        return cautions.cautions(setup)

    def start(self, setup: Setup, table: Table) -> State:
        return State(
            fighters=[_fighter(seat, answers, setup.options) for seat, answers in enumerate(setup.sheets)],
            actor=first_seat(setup.options["first"], table),
            attacker_wins_ties=setup.options["ties"] == "attacker",
            round_limit=setup.options["round_limit"],
        )

    def waiting(self, state: State) -> list[int]:
        return [state.actor]

    def duty(self, state: State, seat: int) -> Duty:
        return standing.duty(state)

    def prompt(self, state: State, seat: int, form: Form) -> None:
        ask_turn(state.fighters[seat], form)

    def apply(self, state: State, seat: int, move: Json, table: Table) -> None:
        play_turn(state, move, table)

    def rounds_played(self, state: State) -> int:
        return min(fighter.turn for fighter in state.fighters) - 1

    def turns_of(self, state: State, seat: int) -> Turns:
        finished = state.fighters[seat].turn - 1
        return Turns(finished, finished)

    def status(self, state: State, seat: int) -> Status:
        return standing.status(state, seat)


def _fighter(seat: int, answers: Json, options: Json) -> Fighter:
    stats, hp = {stat: answers[stat] for stat in STATS}, sheet.starting_hp(answers, options)
    return Fighter(seat, stats, sheet.repertoire_of(answers), hp=hp, max_hp=hp, starting_hp=hp)

from rulesets.common import ask_first, ask_round_limit, first_seat
from rulesets.forms import Form, Option
from rulesets.pool.guide import GUIDE, VARIANTS
from rulesets.pool.round import play_round, swap_roles
from rulesets.pool.sheet import MOST_POINTS, STATS, ask_sheet, starting_hp
from rulesets.pool.state import Fighter, State
from rulesets.pool.tactics import PoolTactics
from rulesets.pool.wording import attempt
from rulesets.ruleset import Json, Ruleset, Setup
from rulesets.status import Duty, Meter, Status, Tag, Turns
from rulesets.table import Table
from rulesets.words import titled, who


class DicePool(Ruleset[State]):
    key = "pool"
    guide = GUIDE
    state_type = State
    tactics = PoolTactics()
    sheet_options = ("points",)
    occasional_keys = ("stat", "rest")

    def options(self, form: Form, seats: int) -> None:
        points_help = "To spend on top of the 1 that every stat starts with."
        form.per_seat("points", "Points", 0, MOST_POINTS, seats=seats, default=5, help=points_help)
        for key, (label, effect) in VARIANTS.items():
            form.toggle(key, label, help=effect)
        ask_first(form)
        ask_round_limit(form)

    def sheet(self, form: Form, options: Json, seat: int) -> None:
        ask_sheet(form, options, seat)

    def start(self, setup: Setup, table: Table) -> State:
        return State(
            fighters=[Fighter(dict(sheet), starting_hp(sheet), starting_hp(sheet)) for sheet in setup.sheets],
            attacker=first_seat(setup.options["first"], table),
            second_wind=setup.options["second_wind"],
            slow_post=setup.options["slow_post"],
            fresh_stat=setup.options["fresh_stat"],
            round_limit=setup.options["round_limit"],
        )

    def waiting(self, state: State) -> list[int]:
        return [state.defender if state.owed == "defend" else state.attacker]

    def duty(self, state: State, seat: int) -> Duty:
        if state.owed == "narrate":
            return Duty("tell what happened", "The roll went your way: tell what happened.")
        if state.owed == "defend":
            brief = f"{_declaration(state, state.attacker)} Write what you try in return, not whether it works."
            return Duty("defend", brief, "Post and roll")
        brief = "Write what you try, not whether it works."
        if state.rounds and state.last_winner is None:
            brief = "The roll was a tie: tell what happened, then write what you try next."
        elif state.last_winner == seat and not state.slow_post:
            brief = "The roll went your way: tell what happened, then write what you try next."
        return Duty("attack", brief, "Post the attack")

    def prompt(self, state: State, seat: int, form: Form) -> None:
        form.choice("action", "Action", [Option(state.owed, titled(state.owed))])
        if state.owed == "narrate":
            return
        fighter = state.fighters[seat]
        barred = {fighter.stat: "you named it last round"} if state.fresh_stat else {}
        stats = [
            Option(stat, titled(stat), covers, f"{fighter.stats[stat]}d6", barred.get(stat, ""))
            for stat, covers in STATS.items()
        ]
        best = max((stat for stat in STATS if stat not in barred), key=fighter.stats.__getitem__)
        form.choice("stat", "Stat", stats, initial=best)
        resting = form.toggle(
            "rest",
            "Get clear and rest",
            help="If your sum is higher, you regain the difference instead of dealing it.",
            initial=fighter.down,
        )
        if fighter.down and not resting:
            form.refuse("You are down, and must rest this round.", "rest")

    def apply(self, state: State, seat: int, move: Json, table: Table) -> None:
        if state.owed == "narrate":
            swap_roles(state)
            return
        state.fighters[seat].stat, state.fighters[seat].resting = move["stat"], move["rest"]
        if state.owed == "attack":
            table.tell("declare", _declaration(state, seat), seat)
            state.owed = "defend"
        else:
            play_round(state, table)

    def rounds_played(self, state: State) -> int:
        return state.rounds // 2

    def turns_of(self, state: State, seat: int) -> Turns:
        attacks_next = seat == (state.defender if state.owed == "narrate" else state.attacker)
        finished = (state.rounds + (not attacks_next)) // 2
        return Turns(finished + (attacks_next and state.owed == "defend"), finished)

    def status(self, state: State, seat: int) -> Status:
        fighter = state.fighters[seat]
        tags = []
        if fighter.down and not state.result:
            tags.append(Tag("Down", help="Must rest, and get above 0 HP this round.", tone="bad"))
        elif fighter.has_fallen:
            tags.append(Tag("Second wind spent", help="The next fall is the last."))
        return Status([Meter("hp", "HP", fighter.hp, fighter.starting_hp)], tags=tags)


def _declaration(state: State, seat: int) -> str:
    return f"{who(seat)} {attempt(state, seat)}."

from collections.abc import Iterator

from rulesets.d100.answers import answer_by_default
from rulesets.d100.state import State
from rulesets.d100.tactics.ideas import ideas
from rulesets.d100.tactics.outlook import outlook
from rulesets.ruleset import Json
from rulesets.table import Table
from rulesets.tactics import Tactics


class D100Tactics(Tactics[State]):
    shunned_actions = ("warp", "improvise")  # a program has nothing to invent
    keeps_hp_on_fighters = True
    nodes = 700

    def awaits_answers(self, state: State) -> bool:
        return any(fighter.rolls for fighter in state.fighters)

    def settle(self, state: State, table: Table) -> None:
        answer_by_default(state, state.fighters, table)

    def ideas(self, state: State, seat: int, *, farsighted: bool) -> Iterator[Json]:
        return ideas(state, seat, farsighted=farsighted)

    def promise(self, state: State, seat: int) -> float:
        return outlook(state, state.fighters[seat].side)

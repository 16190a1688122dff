"""The one `Ruleset` that interprets every rulebook."""

from rulesets.adjustments import Adjustments
from rulesets.forms import Form
from rulesets.guide import Guide
from rulesets.panel import Panel
from rulesets.rulebook.play import bosses, endings, judges, menu, meters, moves, open_table, sheets, standing, turns
from rulesets.rulebook.play.scope import NO_TABLE, Run, Scope
from rulesets.rulebook.play.state import Fighter, State, Task
from rulesets.rulebook.schema import Book
from rulesets.rulebook.tactics import RulebookTactics
from rulesets.ruleset import Json, Ruleset, Setup
from rulesets.status import Duty, Status, Turns
from rulesets.table import Table


class Rulebook(Ruleset[State]):
    """Make one with `load`. `text` is the file, which is all that is needed to make it again."""

    state_type = State
    guide: Guide

    def __init__(self, book: Book, text: str, key: str) -> None:
        self.book, self.text, self.key = book, text, key
        self.most_fighters = self.most_sides = book.most_fighters
        self.idle_action = book.turns.idle or "pass"
        self.sheet_options = sheets.options_that_matter(book)
        self.boss_options, self.adjustments = bosses.option_keys(book), RulebookAdjustments(book)
        asked = (key for each in (*book.actions.values(), *book.responses.values()) for key in each.ask)
        self.occasional_keys = {"target", *open_table.EXTRAS, *asked, *book.sheet}
        self.tactics, self.panel = RulebookTactics(self), RulebookPanel(book)

    def options(self, form: Form, seats: int) -> None:
        sheets.ask_options(self.book, form, seats)

    def sheet(self, form: Form, options: Json, seat: int) -> None:
        sheets.ask_sheet(self.book, form, options, seat)

    def start(self, setup: Setup, table: Table) -> State:
        counters = open_table.counters(setup.options)
        seated = zip(setup.sheets, setup.sides, strict=True)
        fighters = [Fighter(dict(sheet), side, {**counters}, {**counters}) for sheet, side in seated]
        options = bosses.without_unused(self.book, setup.options)
        state = State(fighters, options, order=list(range(len(fighters))), agenda=[Task("start_fight")])
        state.judges = list(range(self.panel.size(setup.options)))
        turns.proceed(self.book, state, Run(table))
        return state

    def waiting(self, state: State) -> list[int]:
        task = state.next
        return list(state.owing) if task.do == "gather" else [task.me] if task.do in ("act", "respond") else []

    def is_sealed(self, state: State) -> bool:
        task = state.next
        return task.do == "mark" or (task.do == "gather" and self.book.phases[task.number].secret)

    def duty(self, state: State, seat: int) -> Duty:
        return standing.duty_of(self._moving(state, seat, NO_TABLE))

    def prompt(self, state: State, seat: int, form: Form) -> None:
        menu.ask_move(self._moving(state, seat, NO_TABLE), state.next, form)

    def apply(self, state: State, seat: int, move: Json, table: Table) -> None:
        scope = self._moving(state, seat, table)
        moves.make(scope, move)
        turns.proceed(self.book, state, scope.run)

    def status(self, state: State, seat: int) -> Status:
        return standing.status_of(Scope.of(self.book, state, seat))

    def concede(self, state: State, seat: int, table: Table) -> None:
        scope = Scope.of(self.book, state, seat, Run(table))
        endings.put_out(scope, seat, "by concession")
        endings.look_for_result(scope)
        turns.proceed(self.book, state, scope.run)

    def meter_range(self, state: State, seat: int, key: str) -> tuple[int, int]:
        return standing.range_for_rulings(Scope.of(self.book, state, seat), key)

    def set_meter(self, state: State, seat: int, key: str, value: float) -> None:
        if key in self.book.meters:
            meters.put(Scope.of(self.book, state, seat), self.book.meters[key], value)
        else:
            state.fighters[seat].meters[key] = value

    def rounds_played(self, state: State) -> int:
        return state.rounds_played

    def turns_of(self, state: State, seat: int) -> Turns:
        fighter = state.fighters[seat]
        has_moved = "action" in fighter.answers or seat in state.declared
        return Turns(fighter.turns_begun if has_moved else fighter.turns_finished, fighter.turns_finished)

    def _moving(self, state: State, seat: int, table: Table) -> Scope:
        task = state.next
        return Scope(self.book, state, seat, task.target if task.do == "respond" else state.target_of(seat), Run(table))


class RulebookAdjustments(Adjustments[State]):
    MISSED_TURNS = "missed turns"  # no effect's name has a space

    def __init__(self, book: Book) -> None:
        self.book = book

    def effects(self, state: State, seat: int) -> dict[str, str]:
        fighter = state.fighters[seat]
        held = {key: effect.label for key, effect in self.book.effects.items() if key in fighter.effects}
        return held | ({self.MISSED_TURNS: "Missed turns"} if fighter.turns_to_skip else {})

    def end_effect(self, state: State, seat: int, key: str, table: Table) -> None:
        if key == self.MISSED_TURNS:
            state.fighters[seat].turns_to_skip = 0
        else:
            del state.fighters[seat].effects[key]


class RulebookPanel(Panel[State]):
    def __init__(self, book: Book) -> None:
        self.book, ending = book, book.ending
        steps_end_it = any(step.wins or step.loses for step in book.steps.values())
        self.decides_alone = bool(book.judging) and not (ending.loses or ending.wins or ending.score or steps_end_it)

    def size(self, options: Json) -> int:
        return judges.how_many(sheets.before_the_fight(self.book, options, {}))

    def waiting(self, state: State) -> list[int]:
        return judges.waiting(state)

    def sitting(self, state: State) -> list[int]:
        return state.judges

    def prompt(self, state: State, judge: int, form: Form) -> None:
        judges.ask(self._scope(state, NO_TABLE), form)

    def apply(self, state: State, judge: int, answers: Json, table: Table) -> None:
        scope = self._scope(state, table)
        judges.take(scope, judge, answers)
        turns.proceed(self.book, state, scope.run)

    def drop(self, state: State, judge: int, table: Table) -> None:
        state.judges.remove(judge)
        turns.proceed(self.book, state, Run(table))

    def _scope(self, state: State, table: Table) -> Scope:
        return Scope(self.book, state, state.next.me, state.next.target, Run(table))

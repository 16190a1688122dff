"""The one way in to the rules. States go in and come out as JSON, and are never changed in place."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import msgspec

from rulesets import notes
from rulesets.dice import Dice
from rulesets.errors import Illegal, quoted
from rulesets.events import Event
from rulesets.forms import Form, Option
from rulesets.forms.answers import Answers, JsonAnswers, JsonOptions, WholeMove
from rulesets.ruleset import AnyRuleset, Json, Setup
from rulesets.status import Standing
from rulesets.table import Table
from rulesets.words import who

T = TypeVar("T")
Play = Callable[[Any, Table], None]  # a legal move, ready to be made on a working copy

CONCEDE = "concede"


def options_form(ruleset: AnyRuleset, answers: Answers, seats: int) -> Form:
    form = Form(answers)
    ruleset.options(form, seats)
    return form.finish()


def sheet_form(ruleset: AnyRuleset, answers: Answers, options: Json, seat: int) -> Form:
    form = Form(answers)
    ruleset.sheet(form, options, seat)
    return form.finish()


def move_form(ruleset: AnyRuleset, state: Json, seat: int, answers: Answers) -> Form:
    """The prompt: the fields that the answers so far lead to. It rolls nothing."""
    return prompt(ruleset, load(ruleset, state), seat, answers)


def read_options(ruleset: AnyRuleset, options: object, seats: int) -> Form:
    return options_form(ruleset, JsonOptions(_object(options, "options")), seats)


def read_sheet(ruleset: AnyRuleset, sheet: object, options: Json, seat: int) -> Form:
    return sheet_form(ruleset, JsonAnswers(_object(sheet, "sheet"), ruleset.occasional_keys), options, seat)


def check_sides(ruleset: AnyRuleset, sides: Sequence[int]) -> None:
    if not 2 <= len(sides) <= ruleset.most_fighters:
        allowed = "2" if ruleset.most_fighters == 2 else f"2 to {ruleset.most_fighters}"
        raise Illegal(f"{ruleset.guide.name} takes {allowed} fighters, not {len(sides)}.", "fighters")
    if max(sides) >= ruleset.most_sides:
        raise Illegal(f"{ruleset.guide.name} takes {ruleset.most_sides} sides at most.", "fighters")
    if set(sides) != {1, *range(max(sides) + 1)}:
        raise Illegal("Each side needs at least one fighter.", "fighters")


def set_up(ruleset: AnyRuleset, options: object, sheets: Sequence[object], sides: Sequence[int] = ()) -> Setup:
    """Checks all that a fight begins with. Without `sides`, the seats alternate."""
    sides = sides or [seat % 2 for seat in range(len(sheets))]
    check_sides(ruleset, sides)
    clean_options = read_options(ruleset, options, len(sheets)).clean()
    clean = [clean_sheet(ruleset, sheet, clean_options, seat, f"fighters.{seat}") for seat, sheet in enumerate(sheets)]
    return Setup(clean_options, clean, sides)


def clean_sheet(ruleset: AnyRuleset, sheet: object, options: Json, seat: int, path: str) -> Json:
    try:
        return read_sheet(ruleset, sheet, options, seat).clean()
    except Illegal as problem:
        raise Illegal(problem.message, f"{path}.{problem.field or 'sheet'}") from None


def begin(ruleset: AnyRuleset, setup: Setup, dice: Dice) -> tuple[Json, list[Event]]:
    table = Table(dice)
    return store(ruleset, ruleset.start(setup, table), {}), table.events


def advance(ruleset: AnyRuleset, state: Json, seat: int, move: object, dice: Dice) -> tuple[Json, list[Event]]:
    """Validates, copies and applies one move. An illegal one raises before anything is rolled."""
    working, table = load(ruleset, state), Table(dice)
    checked(ruleset, working, seat, move)(working, table)
    return store(ruleset, working, state), table.events


def checked(ruleset: AnyRuleset, working: Any, seat: int, move: object) -> Play:
    """Validates a move once, for those who will try it with many dice."""
    answers = WholeMove(_object(move, "move"), ruleset.occasional_keys)
    if answers.given.get("action") == CONCEDE:
        return _concession(ruleset, working, seat, answers)
    form = prompt(ruleset, working, seat, answers)
    if not form.ok:  # again with every option, so that the refusal can name those that are open
        form = prompt(ruleset, working, seat, JsonAnswers(answers.given, ruleset.occasional_keys))
    return playing(ruleset, seat, form)


def playing(ruleset: AnyRuleset, seat: int, form: Form) -> Play:
    """The move that an answered prompt holds. Raises its first problem, if it has one."""
    move = form.clean()
    return lambda working, table: ruleset.apply(working, seat, move, table)


def standing(ruleset: AnyRuleset, state: Json, seats: int) -> Standing:
    working = load(ruleset, state)
    fighters = [ruleset.status(working, seat) for seat in range(seats)]
    for note in notes.of(state):
        fighters[note.seat].tags.append(note.tag(ruleset, working))
    if working.result:
        return Standing(fighters, {}, working.result)
    duties = {seat: ruleset.duty(working, seat) for seat in ruleset.waiting(working)}
    return Standing(fighters, duties, None, ruleset.panel.waiting(working), ruleset.is_sealed(working))


def sequel(ruleset: AnyRuleset, state: Json, hours: int) -> Json | None:
    return ruleset.sequel(load(ruleset, state), hours)


def load(ruleset: AnyRuleset, state: Json) -> Any:
    """A working copy of a state, as the ruleset's own dataclass."""
    return msgspec.convert(state, ruleset.state_type, str_keys=True)


def store(ruleset: AnyRuleset, working: Any, before: Json) -> Json:
    """A working copy as JSON again, with the notes from `before` that have not run out."""
    state: Json = msgspec.to_builtins(working, str_keys=True)
    if notes.KEY not in before:
        return state
    return notes.written_into(state, [n for n in notes.of(before) if n.lasts(ruleset, working)])


def copied(state: T) -> T:
    """A state of its own, for a prompt to rehearse on."""
    return msgspec.convert(msgspec.to_builtins(state), type(state))


def prompt(ruleset: AnyRuleset, state: Any, seat: int, answers: Answers) -> Form:
    """`move_form`, for a working copy."""
    check_turn(ruleset, state, seat)
    form = Form(answers)
    ruleset.prompt(state, seat, form)
    return form.finish()


def check_turn(ruleset: AnyRuleset, state: Any, seat: int) -> None:
    _check_unfinished(state)
    if seat not in ruleset.waiting(state):
        raise Illegal(f"It is not {who(seat)}'s turn.", "by")


def _concession(ruleset: AnyRuleset, state: Any, seat: int, answers: Answers) -> Play:
    _check_unfinished(state)
    if ruleset.status(state, seat).out:
        raise Illegal(f"{who(seat)} is out already, and cannot concede.", "action")
    form = Form(answers)
    form.choice("action", "Action", [Option(CONCEDE, "Concede")])
    form.finish().clean()

    def concede(working: Any, table: Table) -> None:
        table.tell("declare", f"{who(seat)} concedes.", seat)
        ruleset.concede(working, seat, table)

    return concede


def _check_unfinished(state: Any) -> None:
    if state.result:
        raise Illegal("The fight is over: no more moves can be made.")


def _object(value: object, field: str) -> Json:
    if not isinstance(value, dict):
        raise Illegal(f"Must be an object, not {quoted(value)}.", field)
    return value

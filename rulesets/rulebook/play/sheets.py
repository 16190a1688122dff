"""The forms that come before a fight: its house rules, and each sheet."""

from collections import Counter

from rulesets.common import ask_round_limit
from rulesets.forms import Form, Option
from rulesets.formulas import tree
from rulesets.formulas.numbers import as_plain
from rulesets.rulebook.formula import Formula
from rulesets.rulebook.play import bosses, meters, offers, open_table
from rulesets.rulebook.play.asking import Asker
from rulesets.rulebook.play.scope import Scope
from rulesets.rulebook.play.state import Fighter, State
from rulesets.rulebook.schema import Book, Limit
from rulesets.rulebook.walking import every
from rulesets.ruleset import Json
from rulesets.words import figure, listed, signed, who


def before_the_fight(book: Book, options: Json, sheet: Json, seat: int = 0) -> Scope:
    state = State([Fighter(sheet)] * (seat + 1), options, order=list(range(seat + 1)))
    return Scope.of(book, state, seat)


def options_that_matter(book: Book) -> list[str]:
    """The house rules that can decide whether a sheet is legal."""
    formulas = every(Formula, [book.sheet, book.limits, book.values, book.lists])
    named = {part for each in formulas for node in tree.walk(each.tree) for part in getattr(node, "path", ())}
    return [key for key in book.options if key in named]


def ask_options(book: Book, form: Form, seats: int) -> None:
    options: Json = {}
    Asker(form, before_the_fight(book, options, {}), options, seats=seats).ask_all(book.options.values())
    if book.posts.counters:
        open_table.ask_counters(book, form)
    if book.turns.order or not all(phase.together for phase in book.phases):
        usual = Option("roll", "Roll for it" if any(each.rolls for each in book.turns.order) else "As the rules say")
        starters = [Option(seat, who(seat)) for seat in range(max(2, seats))]
        form.choice("first", "Who starts", [usual, *starters], default="roll")
    if not book.ending.rounds:
        ask_round_limit(form, "After this many turns each, whoever is ahead wins.")
    bosses.ask_options(book, form, seats)


def ask_sheet(book: Book, form: Form, options: Json, seat: int) -> None:
    sheet: Json = {}
    asker = Asker(form, before_the_fight(book, options, sheet, seat), sheet)
    limits = {key: limit for limit in book.limits for key in limit.over}
    for key, question in book.sheet.items():
        if key not in limits:
            asker.ask(question)
        elif key not in sheet:
            (_deal if limits[key].deal else _share)(asker, limits[key])
    for limit in book.limits:
        if form.ok and (unmet := offers.unmet(asker.scope, limit.needs)):
            form.refuse(f"This sheet is not allowed: {unmet}.")
    if form.ok and book.sheet and (figures := _figures(asker.scope)):
        form.figures("What that gives", figures)


def _share(asker: Asker, limit: Limit) -> None:
    assert limit.points
    numbers = [asker.number_field(asker.scope.book.sheet[key]) for key in limit.over]
    how: Json = {"budget": int(asker.scope.value(limit.points)), "exact": limit.exact, "help": limit.help}
    asker.given |= asker.form.allocation(limit.label or "Stats", numbers, **how)


def _deal(asker: Asker, limit: Limit) -> None:
    form, shown = asker.form, signed if min(limit.deal) < 0 else figure
    form.note(f"Deal out {listed(map(shown, limit.deal))}, one to each.")
    options, left = [Option(number, shown(number)) for number in dict.fromkeys(limit.deal)], Counter(limit.deal)
    for question in map(asker.scope.book.sheet.__getitem__, limit.over):
        how = {"help": question.help, "aliases": question.aliases}
        asker.given[question.key] = number = form.choice(question.key, question.label, options, **how)
        left[number] -= 1
        if number is not None and left[number] < 0:
            form.refuse(f"{shown(number)} is dealt too often.", question.key)


def _figures(scope: Scope) -> list[tuple[str, str]]:
    """What follows from the sheet alone."""
    book = scope.book
    values = {each.label: scope.value(each.is_) for each in book.values.values() if not each.is_.reads}
    shown = (meter for meter in book.meters.values() if not meter.hidden and not meter.start.reads)
    full = {each: bosses.own_maximum(scope, each) or scope.value(each.start) for each in shown}
    starts = {each.label: start for each, value in full.items() if (start := meters.rounded(value, each.halves))}
    return [(label, figure(as_plain(value))) for label, value in (starts | values).items() if type(value) is not tuple]

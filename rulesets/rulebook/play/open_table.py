"""What players apply by themselves: counters that a challenge names, and rolls that ride on a post."""

from rulesets.errors import Illegal, quoted
from rulesets.forms import Form, Option
from rulesets.formulas.numbers import bounded
from rulesets.notation import read_notation, roll_freely
from rulesets.rulebook.play.scope import Scope
from rulesets.rulebook.schema import Book
from rulesets.ruleset import Json
from rulesets.words import figure, signed, who

MOST_COUNTERS = 6
MOST_CHANGES = 8
LARGEST = 9_999
EXTRAS = ("changes", "roll", "roll_for")


def ask_counters(book: Book, form: Form) -> None:
    taken = [name.casefold() for meter in book.meters.values() for name in (meter.key, meter.label)]
    about = "Numbers that each fighter has, such as HP. Any post can change them."
    for counter in form.repeat("counters", "Counters", item="Counter", most=MOST_COUNTERS, help=about):
        name = counter.text("name", "Name", required=True, longest=20, placeholder="Such as: HP")
        counter.number("start", "Starts at", -LARGEST, LARGEST, default=0)
        if name and name.casefold() in taken:
            counter.refuse(f"There is already one called {quoted(name)}.", "name")
        taken.append((name or "").casefold())


def counters(options: Json) -> dict[str, int]:
    return {counter["name"]: counter["start"] for counter in options.get("counters", ())}


def ask_extras(scope: Scope, form: Form) -> None:
    names = [Option(name, name) for name in counters(scope.state.options)] if scope.book.posts.counters else []
    if not names and not scope.book.posts.rolls:
        return
    with form.fold("Counters and dice" if names else "Dice"):
        seats = [Option(seat, who(seat)) for seat in sorted(scope.state.standing)]
        for change in form.repeat("changes", "Changes", item="Change", most=MOST_CHANGES) if names else ():
            change.choice("seat", "Fighter", seats, initial=scope.me)
            change.choice("counter", "Counter", names, initial=names[0].value)
            change.number("by", "By", -LARGEST, LARGEST, initial=-1)
        if scope.book.posts.rolls:
            _ask_roll(form)


def apply_extras(scope: Scope, move: Json) -> None:
    for change in move.get("changes") or ():
        seat, name = change["seat"], change["counter"]
        meters = scope.state.fighters[seat].meters
        meters[name] = int(bounded(int(meters[name]) + change["by"]))
        scope.table.tell("meter", f"{who(seat)}: {name} {signed(change['by'])}, now {figure(meters[name])}.", seat)
    if move.get("roll") and scope.table.listening:  # they change nothing, so the odds need not follow them
        scope.table.events += roll_freely(
            read_notation(move["roll"]), move["roll_for"] or "", scope.me, scope.table.dice
        )


def _ask_roll(form: Form) -> None:
    typed = form.text("roll", "Dice", placeholder="Such as: d20+2")
    form.text("roll_for", "For")
    try:
        if typed:
            read_notation(typed)
    except Illegal as problem:
        form.refuse(problem.message, "roll")

"""How each kind of name is read from a fight."""

from collections.abc import Callable
from typing import Any

from rulesets.formulas import numbers
from rulesets.formulas.numbers import as_exact
from rulesets.formulas.pending import applied
from rulesets.rulebook.formula import Formula
from rulesets.rulebook.loading.names import Symbol
from rulesets.rulebook.play import meters
from rulesets.rulebook.play.scope import Scope
from rulesets.rulebook.schema import Book, Question

Read = Callable[[Scope, int], Any]  # for one seat

BUILT_IN: dict[str, Read] = {
    "round": lambda scope, seat: scope.state.round,
    "round_limit": lambda scope, seat: scope.state.options.get("round_limit") or 0,
    "fighters": lambda scope, seat: len(scope.state.fighters),
    "seat": lambda scope, seat: seat + 1,
    "place": lambda scope, seat: scope.state.order.index(seat) + 1,
    "marks": lambda scope, seat: as_exact(scope.state.fighters[seat].marks),
}


def reader(book: Book, name: str, symbol: Symbol, *, last: bool = False) -> Read:
    stored = _words if symbol.is_words else _number
    match symbol.kind:
        case "option" if book.options[name].per_seat:
            return lambda scope, seat: _for_seat(scope.state.options.get(name), seat)
        case "option":
            return lambda scope, seat: stored(scope.state.options.get(name))
        case "sheet" if symbol.own_list:
            return lambda scope, seat: tuple(scope.own_things(seat, name))
        case "sheet" if any(name in effect.stats for effect in book.effects.values()):
            return lambda scope, seat: scope.stat(seat, name)
        case "sheet":
            return lambda scope, seat: stored(scope.state.fighters[seat].sheet.get(name))
        case "value":
            value = book.values[name].is_
            return lambda scope, seat: value.evaluate(scope.seen_by(seat))
        case "meter":
            return lambda scope, seat: as_exact(scope.state.fighters[seat].meters.get(name, 0))
        case "effect":
            return lambda scope, seat: held.stacks if (held := scope.state.fighters[seat].effects.get(name)) else 0
        case "answer" if last:
            return lambda scope, seat: stored(scope.state.fighters[seat].last.get(name))
        case "answer":
            return lambda scope, seat: stored(scope.answers(seat).get(name))
        case "roll":
            return lambda scope, seat: as_exact(scope.roll(seat, name).total)
    return BUILT_IN[name]


def meter_reader(book: Book, name: str, part: str) -> Read:
    if part == "start":
        return lambda scope, seat: as_exact(scope.state.fighters[seat].starts.get(name, 0))
    bound = meters.most if part == "most" else meters.least
    return lambda scope, seat: bound(scope.seen_by(seat), book.meters[name]) or 0


def attribute_reader(picked: Read, formulas: dict[str, Formula], *, gives_words: bool) -> Read:
    """Over several picks, numbers add up and words are pooled. What lacks the attribute counts for nothing."""

    def read(scope: Scope, seat: int) -> Any:
        total: Any = () if gives_words else 0
        for word in picked(scope, seat):
            if word in formulas:
                value = formulas[word].evaluate(scope.seen_by(seat))
                total = total + value if gives_words else applied(numbers.add, total, value)
        return total

    return read


def detail_reader(picked: Read, own_list: Question, detail: Question) -> Read:
    """What the sheet says of the things that were picked. Numbers add up, as attributes do."""

    def read(scope: Scope, seat: int) -> Any:
        things = scope.own_things(seat, own_list.key)
        given = [things[name].get(detail.key) for name in picked(scope, seat) if name in things]
        return tuple(filter(None, given)) if detail.entries else numbers.bounded(sum(map(_number, given)))

    return read


def _words(stored: Any) -> tuple[str, ...]:
    return (stored,) if type(stored) is str else tuple(stored or ())


def _number(stored: Any) -> Any:
    return as_exact(stored or 0)


def _for_seat(stored: Any, seat: int) -> Any:
    return (stored[min(seat, len(stored) - 1)] if isinstance(stored, list) else stored) or 0

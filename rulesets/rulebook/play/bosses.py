"""Two house rules that any rulebook has, and that make one fighter a match for several: HP, and turns."""

from rulesets.common import BOSS_FOLD, MOST_BOSS_TURNS, stated_for
from rulesets.forms import Form
from rulesets.rulebook.play.scope import Scope
from rulesets.rulebook.schema import Book, Meter
from rulesets.ruleset import Json

MAX_HP, TURNS = "max_hp", "turns"
MOST_HP = 9_999


def life_meter(book: Book) -> Meter | None:
    """The one that a fighter is out for running down. A score, or wounds that count up, is none."""
    if book.defeat:
        meters = [book.meters[book.defeat.meter]] if book.defeat.operator.startswith("<") else []
    else:
        meters = [] if book.victory else [meter for meter in book.meters.values() if not meter.hidden][:1]
    return next((meter for meter in meters if not meter.shared and meter.start.constant != 0), None)


def option_keys(book: Book) -> list[str]:
    """A book's own house rule keeps its name, and takes the place of ours."""
    return [key for key in [MAX_HP] * bool(life_meter(book)) + [TURNS] if key not in book.options]


def ask_options(book: Book, form: Form, seats: int) -> None:
    keys, meter = option_keys(book), life_meter(book)
    with form.fold(*BOSS_FOLD):
        if MAX_HP in keys and meter:
            form.per_seat(MAX_HP, f"Maximum {meter.label}", 1, MOST_HP, seats=seats, default=None)
        if TURNS in keys:
            at_once = "Where all move at once, one move meets that many enemies."
            how: Json = {"seats": seats, "default": None, "help": at_once * any(each.together for each in book.phases)}
            form.per_seat(TURNS, "Turns each round", 1, MOST_BOSS_TURNS, **how)


def without_unused(book: Book, options: Json) -> Json:
    """A state holds these only if they are set, and so is what it was in records from before them."""
    unused = [key for key in option_keys(book) if options.get(key) is None]
    return {key: value for key, value in options.items() if key not in unused}


def own_maximum(scope: Scope, meter: Meter) -> int | None:
    book, options = scope.book, scope.state.options
    if MAX_HP in options and MAX_HP not in book.options and meter is life_meter(book):
        return stated_for(options, MAX_HP, scope.me)
    return None


def turns_each_round(scope: Scope, seat: int) -> int:
    options = scope.state.options
    return (TURNS in options and TURNS not in scope.book.options and stated_for(options, TURNS, seat)) or 1


def enemies_met(scope: Scope) -> list[int]:
    """By one move, where all move at once: its target, and for each extra turn one more enemy."""
    turns = turns_each_round(scope, scope.me)
    enemies = scope.state.enemies(scope.me) if turns > 1 else []
    others = [seat for seat in enemies if seat != scope.target] if scope.target in enemies else []
    return [scope.target, *others][:turns]

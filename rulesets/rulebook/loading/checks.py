"""What the schema cannot say: that what a part names exists, and that its keys go together."""

from collections.abc import Collection, Iterable
from math import ceil, floor

from rulesets.engine import CONCEDE
from rulesets.errors import quoted
from rulesets.formulas.tree import FormulaError
from rulesets.rulebook import schema
from rulesets.rulebook.fields import Part
from rulesets.rulebook.flaws import Flaw, unknown
from rulesets.rulebook.formula import Formula
from rulesets.rulebook.loading.kinds import check_bands
from rulesets.rulebook.loading.names import OWNERS, Symbol
from rulesets.rulebook.play.menu import NO_MOVE
from rulesets.rulebook.walking import walk


def check(book: schema.Book, symbols: dict[str, Symbol]) -> None:
    _require(book, bool(book.name), "name", "A rulebook needs a name.")
    rolls = [name for name, symbol in symbols.items() if symbol.kind == "roll"]
    for place, part in walk(book):
        match part:
            case Formula() if place[0] in ("options", "sheet", "limits") and part.reads:
                raise Flaw("There is no fight yet, so only house rules and the sheet can be used here.", place)
            case Formula() if place == ("judging", "judges") and part.reads:
                raise Flaw("Judges are chosen before the fight, so only house rules can be used here.", place)
            case schema.Question():
                _check_question(part)
            case schema.Offer():
                _check_offer(book, part)
            case schema.Step():
                _check_step(book, part, rolls)
            case schema.Effect():
                _known(part, "rolls", part.rolls, "a roll", rolls)
                _known(part, "stats", part.stats, "a number on the sheet", _numbers(book))
                _known(part, "bars", part.bars, "an action", [*book.actions, *book.responses])
                _require(part, part.until != "next roll" or bool(part.rolls), "until", "It changes no rolls.")
            case schema.Limit():
                _check_limit(book, part)
            case schema.Phase():
                _check_phase(book, part)
    _check_ending(book)


def _require(part: Part, holds: bool, key: str, otherwise: str) -> None:
    if not holds:
        raise Flaw(otherwise, (*part.place, key))


def _known(part: Part, key: str, names: Iterable[str | None], kind: str, known: Collection[str]) -> None:
    for name in names:
        if name and name not in known:
            raise Flaw(unknown(name, kind, known), (*part.place, key))


def _owned(part: Part, key: str, written: Iterable[str], kind: str, known: Collection[str]) -> None:
    """For `hp`, `target.hp` and the like."""
    for owner, _, name in (each.rpartition(".") for each in written):
        _known(part, key, [owner], "someone in the fight", OWNERS[:2] if key in ("roll", "let", "each_die") else OWNERS)
        _known(part, key, [name or "?"], kind, known)


def _numbers(book: schema.Book) -> list[str]:
    return [key for key, question in book.sheet.items() if question.kind == "number"]


def _check_question(question: schema.Question) -> None:
    kind, default, is_option = question.kind, question.default, question.place[0] == "options"
    is_number, is_several = kind == "number", kind in ("choice", "text") and question.most is not None
    _require(question, kind != "choice" or bool(question.from_), "kind", "A choice needs `from`.")
    _require(question, not is_number or bool(question.most), "most", "A number needs a `most`. Or give a `kind`.")
    least, most = (bound.constant if bound else 0 for bound in (question.least, question.most))
    is_empty = is_number and None not in (least, most) and ceil(least) > floor(most)
    _require(question, not is_empty, "most", "No whole number lies between `least`, which is usually 0, and `most`.")
    _require(question, not question.needs or kind in ("choice", "yes/no"), "needs", "Use `least` and `most` here.")
    _require(question, is_number or not question.halves, "halves", "Only a number can have halves.")
    _require(question, not question.per_seat or (is_number and is_option), "per_seat", "Only a house rule's number.")
    for key in ("uses", "wait"):
        is_chosen_in_a_move = kind == "choice" and question.place[-2] == "ask"
        _require(question, is_chosen_in_a_move or not getattr(question, key), key, "Only a choice in a move has that.")
    if question.each:
        _check_own_list(question)
    if default is None:
        can_be_blank = kind in ("yes/no", "text") or is_several or question.optional
        _require(question, can_be_blank or not is_option, "default", "A house rule needs a `default`.")
        return
    fits = {
        "number": type(default) in (int, float) and abs(default) <= 1e9 and default * (1 + question.halves) % 1 == 0,
        "yes/no": default is False or (default is True and is_option),
        "choice": isinstance(default, str) and default in question.entries and not is_several,
    }
    _require(question, fits.get(kind, False), "default", "That cannot be this question's default.")


def _check_own_list(question: schema.Question) -> None:
    is_on_the_sheet = question.place[:-1] == ("sheet",)
    _require(question, is_on_the_sheet and not question.from_, "each", "`each` goes on the sheet, and with no `from`.")
    _require(question, bool(question.most), "each", "Say with `most` how many a player may list.")
    for detail in question.each.values():
        is_single = detail.kind in ("number", "yes/no") or (detail.kind == "choice" and not detail.most)
        _require(detail, is_single, "kind", "This must be a number, a yes or no, or one choice.")
        _require(detail, detail.key != "name", "kind", "Each has a name already. Call this something else.")


def _check_offer(book: schema.Book, offer: schema.Offer) -> None:
    _known(offer, "cost", offer.cost, "a meter", book.meters)
    if isinstance(offer, schema.Action):
        if offer.key in (CONCEDE, NO_MOVE.key):
            raise Flaw(f"Riposte has its own use for the action {quoted(offer.key)}.", offer.place)
        is_action = offer.place[0] == "actions"
        _require(offer, is_action or offer.target == "enemy", "target", "A response's target is whoever it answers.")


def _check_step(book: schema.Book, step: schema.Step, rolls: list[str]) -> None:
    for key in ("lose", "gain", "set"):
        _owned(step, key, getattr(step, key), "a meter", book.meters)
    for key in ("give", "remove"):
        _owned(step, key, getattr(step, key), "an effect", book.effects)
    for key, written in (("roll", [step.roll]), ("each_die", [step.each_die]), ("let", step.let)):
        _owned(step, key, filter(None, written), "a roll", rolls)
    _known(step, "respond", step.respond, "a response", book.responses)
    _known(step, "do", [step.do], "a rule", book.rules)

    loops = [each for each in (step.as_, step.against, step.times, step.each_die) if each]
    _require(step, len(loops) < 2, "then", "Use one of `as`, `against`, `times` and `each_die`, and nest with `then`.")
    _require(step, bool(step.roll) == bool(step.dice), "roll", "`roll` names a roll and `dice` says what: give both.")
    _require(step, not step.else_ or bool(step.if_), "else", "`else` needs an `if`.")
    _require(step, not step.stage or bool(step.say), "stage", "`stage` goes with `say`.")
    _require(step, not step.how or bool(step.wins or step.loses), "how", "`how` goes with `wins` or `loses`.")
    _require(step, bool(step.rows) or not step.table, "table", "A table needs `rows`.")
    _require(step, not step.rows or bool(step.table or step.roll), "rows", "Rows need a `table` or a `roll`.")
    for row in [*step.rows, *step.first_of]:
        is_plain = not (row.as_ or row.against or row.times or row.each_die or row.else_)
        _require(
            row, is_plain, "then", "A row cannot repeat, change fighter or have an `else`. Put that in its `then`."
        )
    for row in step.rows:
        try:
            check_bands([row.on] if row.on else [], step.table.words if step.table else None)
        except FormulaError as error:
            raise Flaw(error.message, (*row.place, "on")) from None


def _check_limit(book: schema.Book, limit: schema.Limit) -> None:
    _known(limit, "over", limit.over, "a number on the sheet", _numbers(book))
    ways = bool(limit.points) + bool(limit.deal)
    _require(limit, ways == bool(limit.over), "over", "`over` goes with either `points` or `deal`.")
    _require(limit, not limit.deal or len(limit.deal) == len(limit.over), "deal", "Give one number for each of `over`.")
    earlier = [key for other in book.limits[: book.limits.index(limit)] for key in other.over]
    for index, key in enumerate(limit.over):
        question = book.sheet[key]
        _require(limit, key not in earlier + limit.over[:index], "over", f"{quoted(key)} is shared out twice.")
        _require(limit, not (question.if_ or question.halves), "over", f"{quoted(key)} cannot have `if` or `halves`.")


def _check_phase(book: schema.Book, phase: schema.Phase) -> None:
    _known(phase, "menu", phase.menu, "an action", book.actions)
    _require(phase, not (phase.together and phase.actions), "actions", "Those who move together take one action each.")
    if isinstance(phase, schema.Turns):
        _known(phase, "idle", [phase.idle], "an action", book.actions)
        own = phase.if_ or phase.menu or phase.actions or phase.together or phase.secret or phase.then
        _require(phase, not (phase.phases and own), "phases", "With phases, say in each one how its turns go.")


def _check_ending(book: schema.Book) -> None:
    ending, judging = book.ending, book.judging
    can_go_on = bool(ending.rounds and not judging)
    _require(ending, can_go_on or not ending.overtime, "overtime", "Overtime needs `rounds`, and no judging.")
    if judging:
        _require(judging, bool(judging.marks), "marks", "Judges need something to mark.")
        needs_rounds = judging.when == "at the end, round by round"
        _require(judging, bool(ending.rounds) or not needs_rounds, "when", "That needs `rounds`, under [ending].")

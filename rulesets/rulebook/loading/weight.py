"""A bound on the work of drawing a book's forms. Steps need none, since they are counted as they run."""

from rulesets.rulebook import schema
from rulesets.rulebook.flaws import Flaw
from rulesets.rulebook.formula import Formula
from rulesets.rulebook.play.asking import MOST_PICKS
from rulesets.rulebook.walking import every

HEAVIEST_FORM = 30_000  # parts of formulas, to show all the menus and questions once
WEIGHT_OF_A_FIELD, WEIGHT_OF_AN_OPTION = 10, 3


def check_weight(book: schema.Book) -> None:
    weight = sum(formula.weight for formula in every(Formula, [book.meters, book.limits, book.values]))
    for action in [*book.actions.values(), *book.responses.values()]:
        choices = 1 + sum(map(_choices, action.ask.values()))
        weight += _weight([action.if_, action.needs, action.uses]) + _weight(action.cost) * choices
    for question in every(schema.Question, book):
        each = WEIGHT_OF_AN_OPTION + _weight([question.needs, question.uses])
        times = MOST_PICKS if "each" in question.place[2:3] else 1
        own = WEIGHT_OF_A_FIELD + _weight(question) + each * _choices(question) + _weight(question.entries)
        weight += times * own
        if weight > HEAVIEST_FORM:
            break
    if weight > HEAVIEST_FORM:
        raise Flaw(f"Its menus and questions have more than {HEAVIEST_FORM:,} parts to work out, which is the limit.")


def _choices(question: schema.Question) -> int:
    return len(question.entries) or (MOST_PICKS if question.source else 0)


def _weight(value: object) -> int:
    return sum(formula.weight for formula in every(Formula, value))

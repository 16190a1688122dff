import copyreg
from functools import lru_cache

from rulesets.guide import Guide
from rulesets.rulebook.flaws import Flaw
from rulesets.rulebook.loading import openings
from rulesets.rulebook.loading.checks import check
from rulesets.rulebook.loading.gathering import gather, mark_unanswerable
from rulesets.rulebook.loading.linking import Linker
from rulesets.rulebook.loading.locating import locate
from rulesets.rulebook.loading.names import declare_names
from rulesets.rulebook.loading.reading import normalised, read_book
from rulesets.rulebook.loading.weight import check_weight
from rulesets.rulebook.page import first_turn, sections
from rulesets.rulebook.ruleset import Rulebook


@lru_cache(maxsize=128)
def load(text: str, key: str = "rulebook") -> Rulebook:
    """Raises `Flaw`. One text and key give one object, which never changes and can be shared between threads."""
    text = normalised(text)
    try:
        return _loaded(text, key)
    except Flaw as flaw:
        if flaw.place:
            flaw.place, flaw.line = locate(text, flaw.place)
        raise


copyreg.pickle(Rulebook, lambda rules: (load, (rules.text, rules.key)))  # for worker processes


def _loaded(text: str, key: str) -> Rulebook:
    book = read_book(text)
    gather(book)
    symbols = declare_names(book)
    linker = Linker(book, symbols)
    linker.link_all()
    book.defeat, book.victory = linker.goal(book.ending.loses), linker.goal(book.ending.wins)
    mark_unanswerable(book)
    check(book, symbols)
    check_weight(book)

    rules = Rulebook(book, text, key)
    presets = openings.presets(rules)
    fighters = openings.ready_made(rules, presets)
    rules.guide = Guide(
        book.name, book.summary, book.credit, sections(book), presets, fighters, first_turn=first_turn(book)
    )
    return rules

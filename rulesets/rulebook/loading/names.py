"""Every name that a book's formulas can use, and what kind of thing each is."""

from dataclasses import dataclass, field
from typing import Literal

from rulesets.errors import quoted
from rulesets.rulebook.flaws import Flaw, Place
from rulesets.rulebook.schema import Book, Offer, Question
from rulesets.rulebook.walking import every
from rulesets.rulebook.wording import label_for

Kind = Literal["option", "sheet", "value", "meter", "effect", "answer", "roll", "built in"]

KINDS: dict[Kind, str] = {
    "option": "a house rule",
    "sheet": "on the sheet",
    "value": "a value",
    "meter": "a meter",
    "effect": "an effect",
    "answer": "a question",
    "roll": "a roll, or something worked out",
}
GROUPS = ("enemies", "allies", "others", "everyone")
OWNERS = ("me", "target", *GROUPS)
RESERVED = (*OWNERS, "last", "action", "response")
RESERVED_IN_MOVES = ("by", "dice", "ruling", "judge", "changes", "roll", "roll_for")
RESERVED_OPTIONS = ("first", "round_limit", "counters")
BUILT_IN = ("round", "round_limit", "fighters", "seat", "place", "marks")  # a book may take these over


@dataclass
class Symbol:
    kind: Kind
    is_words: bool = False
    is_open: bool = False  # its words are the player's own
    is_several: bool = False
    offers: dict[str, Offer] = field(default_factory=dict)
    own_list: Question | None = None  # on the sheet, if its words name things of the player's own


def declare_names(book: Book) -> dict[str, Symbol]:
    names = _Names(book)
    details = [detail for question in book.sheet.values() for detail in question.each.values()]
    for question in (each for each in every(Question, book) if each not in details):
        kind: Kind = (
            "option" if question.place[0] == "options" else "sheet" if question.place[0] == "sheet" else "answer"
        )
        names.add_question(kind, question)
    for value in book.values.values():
        names.add("value", value.key, value.place, value.label)
    for meter in book.meters.values():
        names.add("meter", meter.key, meter.place, meter.label)
    for effect in book.effects.values():
        names.add("effect", effect.key, effect.place, effect.label)
    for step in book.steps.values():
        worked = {step.roll: (*step.place, "roll")} if step.roll else {}
        for written, place in (worked | {each: (*step.place, "let", each) for each in step.let}).items():
            name = written.rpartition(".")[2]
            names.add("roll", name, place, name.replace("_", " "))
        if step.each_die:
            names.add("roll", "face", (*step.place, "each_die"))
    return {
        **{name: Symbol("built in") for name in BUILT_IN},
        "action": Symbol("answer", is_words=True, offers=dict(book.actions)),
        "response": Symbol("answer", is_words=True, offers=dict(book.responses)),
        **names.symbols,
    }


class _Names:
    def __init__(self, book: Book) -> None:
        self.book = book
        self.symbols: dict[str, Symbol] = {}

    def add(self, kind: Kind, name: str, place: Place, label: str = "") -> Symbol:
        reserved = RESERVED_IN_MOVES if kind == "answer" else RESERVED_OPTIONS if kind == "option" else ()
        if name in RESERVED or name in reserved or not name:
            raise Flaw(f"Riposte has its own use for the name {quoted(name)}. Choose another.", place)
        symbol = self.symbols.setdefault(name, Symbol(kind))
        if symbol.kind != kind:
            raise Flaw(f"{quoted(name)} is {KINDS[symbol.kind]} already. Give this another name.", place)
        self.book.labels.setdefault(name, label or label_for(name))
        return symbol

    def add_question(self, kind: Kind, question: Question) -> None:
        """Several actions may ask a question of one name, so that their steps can be shared."""
        is_words, is_new = question.kind in ("choice", "text"), question.key not in self.symbols
        symbol = self.add(kind, question.key, question.place, question.label)
        listed = self.book.sheet[question.source] if question.source else question
        own_list = listed if listed.each else None
        if not is_new and (symbol.is_words, symbol.own_list) != (is_words, own_list):
            raise Flaw(f"{quoted(question.key)} is asked elsewhere as another kind of question.", question.place)
        symbol.is_words, symbol.own_list = is_words, own_list
        symbol.is_open |= is_words and not question.entries
        symbol.is_several |= is_words and question.most is not None
        for word, entry in question.entries.items():
            other = symbol.offers.setdefault(word, entry)
            if other is not entry and "lists" in (other.place[0], entry.place[0]):
                raise Flaw(f"Elsewhere, {quoted(word)} is another answer to a question of this name.", question.place)

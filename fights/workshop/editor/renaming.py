"""Giving a thing another key, and changing every formula, list and answer that names it."""

from collections.abc import Callable, Iterator
from functools import cached_property

import regex

from fights.workshop.editor import known, leaves
from fights.workshop.editor.from_schema import root
from fights.workshop.editor.leaves import as_list
from fights.workshop.editor.shapes import Boxes, Chart, Named, Pairs, Picks
from fights.workshop.editor.spots import Data, Holder, Shape, Spot, Value
from rulesets.formulas import tree
from rulesets.formulas.parsing import parse_formula, tidied
from rulesets.rulebook.fields import NAME, PLACEHOLDER
from rulesets.rulebook.loading.names import OWNERS

ASKED = ("ask", "referee", "marks")  # questions of one name are one thing to a formula, wherever they are asked
NUMBERS = ("sheet", "values", "meters")  # what a question can offer by name
ANSWERS = {"sheet": "ready_made", "options": "presets"}  # where each kind of question is answered in the file
SOURCES = {"numbers": ("sheet",), "moves": ("actions", "responses")}  # of `Words.choices`, where not its own key
QUOTED = regex.compile(r"""'[^']*'|"[^"]*\"""")


class Renaming:
    """It reads the file as it stands, since a draft need not load. A formula that does not parse is left alone."""

    def __init__(self, spot: Spot, new: str) -> None:
        assert spot.parent
        self.holder, self.old, self.new = spot.parent, spot.key, new
        self.book = root(spot.data)
        self.section = "entries" if self.holder.name.startswith("lists.") else self.holder.key

    def data(self) -> Data:
        whole: Data = self._changed(self.book)
        return whole

    @property
    def is_ambiguous(self) -> bool:
        """Whether something else can be chosen by the same word. That word is then left alone where it is tested."""
        return self.holder.name in self._offered_by and len(self._offered_by) > 1

    @cached_property
    def _is_a_word(self) -> bool:
        return self._offered_by == {self.holder.name} and not self.old.isdecimal()

    @cached_property
    def _offered_by(self) -> set[str]:
        """The name of each place that has the old key as something to choose."""
        menus = [*map(self.book.child, SOURCES["moves"]), *self.book.child("lists").children()]
        naming = (spot for spot in _every(self.book) if _is_from(spot) and self.old in as_list(spot.value))
        sources = {self._source(spot) or spot.name for spot in naming if not self._offers_answers(spot)}
        return {menu.name for menu in menus if self.old in menu.parts} | (sources - {"lists"})

    def _source(self, spot: Spot) -> str:
        """The section whose key the old word is, in a question's `from`. Empty if it is only spelt out there."""
        is_a_list = not as_list(spot.value)[1:] and not self._offers_answers(spot)
        sections = ("lists", *NUMBERS) if is_a_list else NUMBERS
        return next((each for each in sections if self.old in self.book.child(each).parts), "")

    def _offers_answers(self, spot: Spot) -> bool:
        """Whether a `from` names a pick on the sheet."""
        picked = self.book.child("sheet").parts.get(self.old)
        is_in_a_fight = not spot.name.startswith(("sheet.", "options."))
        return is_in_a_fight and not as_list(spot.value)[1:] and known.kind_of(picked) in ("choice", "text")

    def _changed(self, spot: Spot) -> Value:
        if not spot.fits:
            return spot.value
        if not isinstance(spot.shape, Holder):
            return self._value(spot, spot.shape, spot.value)
        parts = spot.parts | {child.key: self._changed(child) for child in spot.children()}
        if self._has_its_key(spot):
            parts = {self._swapped(key): value for key, value in parts.items()}
        return spot.value if parts == spot.parts else spot.shape.closed(spot, parts)

    def _has_its_key(self, spot: Spot) -> bool:
        if isinstance(spot.shape, Named):
            is_asked_too = self.section in ASKED and spot.key in ASKED
            return spot.name == self.holder.name or (is_asked_too and spot.shape.is_for_formulas)
        match self.holder.name.split("."), spot.name.split("."):
            case [questions], [section, _, answers]:
                return (section, answers) == (ANSWERS.get(questions), questions)
            case ["sheet", question, "each"], ["ready_made", _, "sheet", answer, _]:
                return question == answer
        return False

    def _value(self, spot: Spot, shape: Shape, value: Value) -> Value:
        match shape:
            case Pairs():
                return {
                    self._listed(spot, key): self._value(spot, shape if isinstance(each, dict) else shape.item, each)
                    for key, each in value.items()
                }
            case Chart() if isinstance(value, dict):
                return {self._band(key): self._value(spot, shape, each) for key, each in value.items()}
            case Boxes():
                return _each(lambda each: self._value(spot, shape.item, each), value)
            case leaves.Formula():
                return self._formula(value) if isinstance(value, str) else _each(self._word, value)
            case leaves.Saying():
                return _each(lambda text: PLACEHOLDER.sub(lambda found: f"{{{self._formula(found[1])}}}", text), value)
            case Chart() | leaves.Band():
                return _each(self._band, value)
            case _ if _is_from(spot):
                return _each(self._swapped, value) if self._source(spot) == self.holder.name else value
            case _ if spot.words.choices:
                return _each(lambda key: self._listed(spot, key), value)
            case leaves.Choice() | Picks() if spot.name.startswith(tuple(ANSWERS.values())):
                return self._answer(spot, value)
        return self._answer(spot, value) if spot.key == "default" else value

    def _swapped(self, key: str) -> str:
        return self.new if key == self.old else key

    def _listed(self, spot: Spot, written: str) -> str:
        """One that was picked from a menu, such as `target.hp`."""
        source = spot.words.choices.rpartition(" ")[2]
        owner, stop, key = written.rpartition(".")
        return owner + stop + self._swapped(key) if self.holder.name in SOURCES.get(source, [source]) else written

    def _answer(self, spot: Spot, value: Value) -> Value:
        return _each(self._word, value) if self.old in spot.words.options else value

    def _word(self, word: str) -> str:
        return self._swapped(word) if self._is_a_word else word

    def _band(self, text: str) -> str:
        words = [word.strip() for word in text.split(",")]
        return ", ".join(map(self._word, words)) if self.old in words else text

    def _formula(self, text: str) -> str:
        plain = tidied(text)  # it has each character in the same place
        try:
            nodes = tree.walk(parse_formula(text)) if self.old in plain else ()
        except tree.FormulaError:
            return text
        starts = [start for node in nodes for start in self._names_in(node, plain)]
        starts += [
            found.start() + 1 for found in QUOTED.finditer(plain) if self._word(found[0][1:-1]) != found[0][1:-1]
        ]
        for start in sorted(starts, reverse=True):
            text = text[:start] + self.new + text[start + len(self.old) :]
        return text

    def _names_in(self, node: tree.Node, text: str) -> Iterator[int]:
        """Where the old key starts, if this part of a formula names it."""
        if isinstance(node, tree.Call) and (self.holder.name, node.function) == ("charts", self.old):
            yield node.at
        elif isinstance(node, tree.Name):
            path = node.path
            place = next(at for at, part in enumerate(path) if part not in (*OWNERS, "last") or not path[at + 1 :])
            if self.section == "each" and path[place] in self._own_lists:
                place += 1
            elif self.section not in (*known.DECLARED, *ASKED):
                return
            if path[place : place + 1] == (self.old,):
                yield list(NAME.finditer(text, node.at))[place].start()

    @cached_property
    def _own_lists(self) -> set[str]:
        """The question that asks this about each of its answers, and those that pick from them."""
        assert self.holder.parent
        own = self.holder.parent.key
        picking = (spot for spot in _every(self.book) if _is_from(spot) and as_list(spot.value) == [own])
        return {own, *(spot.parent.key for spot in picking if spot.parent)}


def _is_from(spot: Spot) -> bool:
    return spot.words.choices == "lists"


def _every(spot: Spot) -> Iterator[Spot]:
    yield spot
    for child in spot.children():
        yield from _every(child)


def _each(change: Callable[[str], Value], value: Value) -> Value:
    if isinstance(value, list):
        return [_each(change, each) for each in value]
    return change(value) if isinstance(value, str) else value

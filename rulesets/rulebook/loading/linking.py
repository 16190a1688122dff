"""Ties each formula's names to what they stand for, and checks that it makes sense where it is written."""

from dataclasses import dataclass
from typing import Any

from rulesets.errors import quoted
from rulesets.formulas import tree
from rulesets.formulas.evaluation import Evaluate, compiled
from rulesets.formulas.pending import applied
from rulesets.formulas.tree import FormulaError
from rulesets.rulebook.flaws import Flaw, Place, pointing, unknown
from rulesets.rulebook.formula import Chart, Formula, Goal, Reads, Term
from rulesets.rulebook.functions import FUNCTIONS, NATURAL, OF_NUMBERS, OF_SEVERAL, Function, together
from rulesets.rulebook.loading import lookups
from rulesets.rulebook.loading.kinds import ANY_WORD, Words, check_bands, check_condition, number, words_of
from rulesets.rulebook.loading.names import GROUPS, OWNERS, Symbol
from rulesets.rulebook.play.asking import MOST_PICKS
from rulesets.rulebook.play.scope import Scope
from rulesets.rulebook.schema import Book, Question
from rulesets.rulebook.walking import every, walk

LONGEST_CHAIN = 6  # of values that name values
HEAVIEST_FORMULA = 1_000  # parts, with those of the values that it names
FIGHTERS = ("me", "target")  # in a line to say


@dataclass
class Reference:
    owner: str
    read: lookups.Read
    words: Words
    roll: str = ""  # its name, if it is one


class Linker:
    def __init__(self, book: Book, symbols: dict[str, Symbol]) -> None:
        self.book, self.symbols = book, symbols
        self.places = {found: place for place, found in walk(book) if isinstance(found, Formula)}
        self.chain: list[Formula] = []  # being linked, each for the one before
        self.resolved: dict[int, tuple[Evaluate, Words]] = {}  # by the id of a name or a call

    def link_all(self) -> None:
        for formula, place in self.places.items():
            if place[-1] not in ("say", "says", "draw") or formula.text not in FIGHTERS:
                self.link(formula)
        for question in every(Question, self.book):  # choices that are spelt out have formulas of their own
            for formula in every(Formula, question.entries):
                self.places.setdefault(formula, (*question.place, "from"))
                self.link(formula)

    def goal(self, condition: Formula | None) -> Goal | None:
        for node in tree.walk(condition.tree) if condition else ():
            match node:
                case tree.Operation(operator="<" | "<=" | ">" | ">=", left=tree.Name(path=(name,))):
                    if name in self.book.meters:
                        return Goal(name, node.operator, self._compiled(node.right))
        return None

    def link(self, formula: Formula) -> None:
        if formula.weight and formula not in self.chain:
            return
        place: Place = self.places.get(formula) or self.places[self.chain[0]]
        if formula in self.chain:
            raise Flaw("This is worked out from itself.", place)
        if len(self.chain) > LONGEST_CHAIN:
            raise Flaw(f"Values are worked out from each other more than {LONGEST_CHAIN} deep.", place)
        self.chain.append(formula)
        try:
            self._link(formula)
        except FormulaError as error:
            raise Flaw(error.message, place, excerpt=pointing(formula.text, error.at)) from None
        self.chain.pop()

    def _link(self, formula: Formula) -> None:
        nodes = list(tree.walk(formula.tree))
        formula.weight = len(nodes)
        formula.reads |= Reads.DICE if any(isinstance(node, tree.DiceTerm) for node in nodes) else Reads.NOTHING
        formula.words = self._words(formula.tree)
        formula.rolls = Reads.DICE in formula.reads
        if formula.is_condition:
            check_condition(formula.tree)
        elif not formula.may_be_words:
            number(formula.tree, formula.words)
        if formula.rolls and not formula.may_roll:
            raise FormulaError("Dice cannot be rolled here. Roll them in a step, and use its name.")
        if formula.weight > HEAVIEST_FORMULA:
            raise FormulaError(f"With the values that it names, this has more than {HEAVIEST_FORMULA:,} parts.")
        formula.evaluate = self._compiled(formula.tree)
        if formula.may_roll:
            formula.terms = [Term(sign, node, self._compiled(node)) for sign, node in tree.addends(formula.tree)]

    def _words(self, node: tree.Node) -> Words:
        return words_of(node, lambda named: self._resolve(named)[1])

    def _compiled(self, node: tree.Node) -> Evaluate:
        return compiled(node, lambda named: self._resolve(named)[0])

    def _resolve(self, node: tree.Name | tree.Call) -> tuple[Evaluate, Words]:
        if id(node) not in self.resolved:
            self.resolved[id(node)] = self._name(node) if isinstance(node, tree.Name) else self._call(node)
        return self.resolved[id(node)]

    def _name(self, node: tree.Name) -> tuple[Evaluate, Words]:
        reference = self._reference(node)
        read = reference.read
        if reference.owner in GROUPS:
            raise FormulaError(f"That is one number for each of the {reference.owner}: use highest, lowest or total.")
        if reference.owner == "target":
            return lambda scope: read(scope, scope.target), reference.words
        return lambda scope: read(scope, scope.me), reference.words

    def _reference(self, node: tree.Name) -> Reference:
        """Reads `owner.last.name.attribute`, of which only the name must be there."""
        parts = list(node.path)
        owner = parts.pop(0) if parts[0] in OWNERS and parts[1:] else "me"
        last = parts[0] == "last" and bool(parts[1:]) and bool(parts.pop(0))
        name, *attributes = parts
        symbol = self._symbol(name, node)
        if last and symbol.kind != "answer":
            raise FormulaError("Only an action, a response or the answer to a question has a last.", node.at)
        self.chain[-1].reads |= _reads(symbol, owner, last=last)
        read = lookups.reader(self.book, name, symbol, last=last)
        if attributes:
            return Reference(owner, *self._attribute(node, name, read, ".".join(attributes)))
        if symbol.kind == "value":
            return Reference(owner, read, self._depend_on([self.book.values[name].is_]))
        words = (ANY_WORD if symbol.is_open else frozenset(symbol.offers)) if symbol.is_words else None
        return Reference(owner, read, words, name if symbol.kind == "roll" else "")

    def _symbol(self, name: str, node: tree.Name) -> Symbol:
        if name in self.symbols:
            return self.symbols[name]
        if name in self.book.word_labels:
            raise FormulaError(f"{quoted(name)} is something to choose, so put it in single quotes: '{name}'.", node.at)
        known = [*self.symbols, *OWNERS]
        raise FormulaError(unknown(name, "a stat, a meter, a roll or any other name here", known), node.at)

    def _attribute(self, node: tree.Name, name: str, read: lookups.Read, part: str) -> tuple[lookups.Read, Words]:
        symbol = self.symbols[name]
        if symbol.kind == "meter":
            if part not in ("start", "least", "most"):
                raise FormulaError(unknown(part, "part of a meter", ["start", "least", "most"]), node.at)
            bound = None if part == "start" else getattr(self.book.meters[name], part)
            self._depend_on([bound] if isinstance(bound, Formula) else [])
            return lookups.meter_reader(self.book, name, part), None
        if not symbol.own_list:
            return self._offered(node, name, read, part, symbol)
        details, (key, _, rest) = symbol.own_list.each, part.partition(".")
        if key not in details:
            raise FormulaError(unknown(key, f"something that {name} has", details), node.at)
        self.chain[-1].weight += MOST_PICKS
        read, entries = lookups.detail_reader(read, symbol.own_list, details[key]), details[key].entries
        if rest:
            return self._offered(node, key, read, rest, Symbol("sheet", is_several=True, offers=dict(entries)))
        return read, frozenset(entries) or None

    def _offered(
        self, node: tree.Name, name: str, read: lookups.Read, part: str, symbol: Symbol
    ) -> tuple[lookups.Read, Words]:
        """Something that the entries of a list have, or the actions."""
        formulas = {word: offer.has[part] for word, offer in symbol.offers.items() if part in offer.has}
        if not formulas:
            known = {each for offer in symbol.offers.values() for each in offer.has}
            raise FormulaError(unknown(part, f"something that {name} has", sorted(known)), node.at)
        words = self._depend_on(list(formulas.values()), all_at_once=symbol.is_several)
        if len({formula.words is None for formula in formulas.values()}) > 1:
            raise FormulaError(f"{quoted(part)} is a number in some entries, and words in others.", node.at)
        return lookups.attribute_reader(read, formulas, gives_words=words is not None), words

    def _depend_on(self, others: list[Formula], *, all_at_once: bool = False) -> Words:
        formula = self.chain[-1]
        for other in others:
            self.link(other)
            formula.reads |= other.reads
        weights = [other.weight for other in others]
        formula.weight += sum(weights) if all_at_once else max(weights, default=0)
        vocabularies = [other.words for other in others if other.words is not None]
        return frozenset().union(*vocabularies) if vocabularies else None

    def _call(self, node: tree.Call) -> tuple[Evaluate, Words]:
        name, (first, *rest) = node.function, node.arguments
        if chart := self.book.charts.get(name):
            return self._chart(node, chart)
        if name in OF_NUMBERS:
            return self._applying(node, OF_NUMBERS[name], [], node.arguments), None
        if name not in FUNCTIONS:
            raise FormulaError(unknown(name, "a function or a chart", [*FUNCTIONS, *self.book.charts]), node.at)
        reference = self._reference(first) if isinstance(first, tree.Name) else None
        if name != NATURAL:
            return self._applying(node, OF_SEVERAL[name], [self._several(node, reference)], rest), None
        if not reference or not reference.roll or reference.owner in GROUPS or rest:
            raise FormulaError("natural takes the name of one roll, as in natural(attack).", node.at)
        return lambda scope: scope.roll(scope.seat(reference.owner), reference.roll).natural, None

    def _several(self, node: tree.Call, reference: Reference | None) -> Evaluate:
        if reference and reference.owner in GROUPS and reference.words is None:
            self.chain[-1].weight *= 2 if self.book.most_fighters == 2 else 4
            return lambda scope: applied(together, *(reference.read(scope, s) for s in scope.seats(reference.owner)))
        if reference and reference.roll:
            self.book.inspected_rolls.add(reference.roll)
            return lambda scope: applied(together, *scope.roll(scope.seat(reference.owner), reference.roll).dice)
        if reference and reference.words is not None and node.function == "count" and not node.arguments[1:]:
            return self._compiled(node.arguments[0])
        raise FormulaError(f"{node.function} takes the name of a roll, or a group such as enemies.hp.", node.at)

    def _applying(self, node: tree.Call, function: Function, parts: list[Evaluate], numbers: Any) -> Evaluate:
        if not function.least <= len(numbers) <= function.most:
            least, most = function.least + len(parts), function.most + len(parts)
            wanted = least if least == most else f"{least} to {most}"
            raise FormulaError(f"{node.function} takes {wanted} in its brackets, not {len(node.arguments)}.", node.at)
        for argument in numbers:
            number(argument, self._words(argument))
        return _calling(function.function, [*parts, *map(self._compiled, numbers)])

    def _chart(self, node: tree.Call, chart: Chart) -> tuple[Evaluate, Words]:
        if len(node.arguments) != chart.depth:
            raise FormulaError(f"That chart takes {chart.depth} in its brackets, not {len(node.arguments)}.", node.at)
        check_bands([band for band, _ in chart.rows], self._words(node.arguments[0]), node.at)
        if chart.depth == 2:
            bands = {band: None for _, row in chart.rows for band, _ in row.rows}
            check_bands(list(bands), self._words(node.arguments[1]), node.at)
        self.chain[-1].weight += len(chart.rows) // 4
        look_up = _calling(chart, [self._compiled(argument) for argument in node.arguments])
        if not chart.gives_words:
            return look_up, None
        return lambda scope: scope.settle(look_up(scope)), frozenset(word for [word] in chart.cells())


def _calling(function: Any, parts: list[Evaluate]) -> Evaluate:
    def call(scope: Scope) -> Any:
        return applied(function, *[part(scope) for part in parts])

    return call


def _reads(symbol: Symbol, owner: str, *, last: bool) -> Reads:
    if symbol.kind == "answer" and owner == "me" and not last:
        return Reads.FIGHT | Reads.ANSWERS
    return Reads.NOTHING if owner == "me" and symbol.kind in ("option", "sheet", "value") else Reads.FIGHT

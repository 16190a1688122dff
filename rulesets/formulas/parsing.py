"""Text to a tree. What can be seen to be wrong without knowing any name is refused here, with its place."""

from dataclasses import replace
from fractions import Fraction
from functools import cache
from typing import Any

from lark import Lark, Token, Transformer, UnexpectedInput, UnexpectedToken, v_args

from rulesets.errors import quoted
from rulesets.forms.typed import plain
from rulesets.formulas import tree
from rulesets.formulas.handful import FATE_SIDES, MOST_DICE, MOST_SIDES
from rulesets.formulas.numbers import bounded
from rulesets.formulas.tree import Constant, DiceTerm, FormulaError, Node
from rulesets.words import counted

LONGEST_FORMULA = 400
DEEPEST_FORMULA = 24
MOST_DIGITS = 9
MOST_DECIMALS = 4
TYPOGRAPHY = str.maketrans(
    {"×": "*", "÷": "/", "≥": ">=", "≤": "<=", "≠": "!=", "‘": "'", "’": "'", "“": '"', "”": '"', "‑": "-", "—": "-"}
)


def tidied(text: str) -> str:
    """The text that a node's `at` counts in."""
    return plain(text).translate(TYPOGRAPHY)


def parse_formula(text: str) -> Node:
    formula: Node = _parse(text, "formula")
    return _shallow(formula)


def parse_rolls(text: str) -> list[Node]:
    """Formulas with commas between them, each of which may end in `adv` or `dis`."""
    return [_shallow(roll) for roll in _parse(text, "rolls")]


def _parse(typed: str, start: str) -> Any:
    if len(typed) > LONGEST_FORMULA:
        raise FormulaError(f"That is {len(typed):,} characters, and the limit is {LONGEST_FORMULA}.")
    text = tidied(typed)
    try:
        return _parser().parse(text, start)
    except UnexpectedInput as error:
        if not text.strip():
            raise FormulaError("It is empty.") from None
        if isinstance(error, UnexpectedToken) and error.token.type == "$END":
            unclosed = text.count("(") > text.count(")")
            raise FormulaError("A bracket is not closed." if unclosed else "It stops short.", len(text)) from None
        at = error.pos_in_stream or 0
        raise FormulaError(f"{quoted(text[at:])} makes no sense there.", at) from None


@cache
def _parser() -> Lark:
    starts = ["formula", "rolls"]
    return Lark.open("grammar.lark", rel_to=__file__, start=starts, parser="lalr", regex=True, transformer=_Builder())


def _shallow(formula: Node) -> Node:
    level = [formula]
    for _ in range(DEEPEST_FORMULA):
        if not (level := [child for node in level for child in node.children]):
            return formula
    raise FormulaError(f"It is nested more than {DEEPEST_FORMULA} deep.", level[0].at)


def _at(token: Token) -> int:
    return token.start_pos or 0


@v_args(inline=True)
class _Builder(Transformer[Token, Any]):
    """One method for each rule of the grammar."""

    def rolls(self, *rolls: Node) -> tuple[Node, ...]:
        return rolls

    def roll(self, formula: Node, edge: Token | None = None) -> Node:
        """In `d20+5 adv`, the word stands apart from its die."""
        if edge is None:
            return formula
        match formula, tree.dice_in(formula):
            case tree.Sum(terms=terms), [die] if die in terms:
                return replace(formula, terms=tuple(_with_edge(die, edge) if each is die else each for each in terms))
        raise FormulaError(f"It is not clear which die has {edge}. Put it straight after the die.", _at(edge))

    def number(self, digits: Token) -> Constant:
        whole, _, decimals = digits.partition(".")
        if len(whole.lstrip("0")) > MOST_DIGITS or len(decimals) > MOST_DECIMALS:
            raise FormulaError(f"A number has {MOST_DIGITS} digits and {MOST_DECIMALS} decimals at most.", _at(digits))
        return Constant(_at(digits), bounded(Fraction(digits)))

    def words(self, *words: Token) -> Node:
        return tree.Words(_at(words[0]), tuple(word[1:-1] for word in words))

    def name(self, *path: Token) -> Node:
        return tree.Name(_at(path[0]), tuple(map(str, path)))

    def call(self, function: Token, *arguments: Node) -> Node:
        return tree.Call(_at(function), str(function), arguments)

    def group(self, inner: Node) -> Node:
        return tree.Brackets(inner.at, inner)

    def signed(self, sign: Token, term: Node) -> Node:
        return tree.Sum(_at(sign), (-1,), (term,)) if sign == "-" else term

    def sum(self, first: Node, *rest: Any) -> Node:
        signs, terms = zip(*tree.addends(first), strict=True)
        more = (-1 if sign == "-" else 1 for sign in rest[::2])
        return tree.Sum(first.at, (*signs, *more), (*terms, *rest[1::2]))

    def product(self, left: Node, operator: Token, right: Node) -> Node:
        if operator == "/" and isinstance(right, Constant) and not right.value:
            raise FormulaError("Nothing can be divided by 0.", right.at)
        return tree.Operation(left.at, str(operator), left, right)

    def comparison(self, left: Node, token: Token, right: Node) -> Node:
        operator = token.lower().replace("==", "=")
        if isinstance(left, DiceTerm) and operator != "in":
            return replace(left, comparison=operator, threshold=right)
        return tree.Operation(left.at, operator, left, right)

    def logic(self, left: Node, operator: Token, right: Node) -> Node:
        return tree.Logic(left.at, operator.lower(), left, right)

    def denial(self, word: Token, inner: Node) -> Node:
        return tree.Not(_at(word), inner)

    def conditional(self, condition: Node, then: Node, otherwise: Node) -> Node:
        return tree.Conditional(condition.at, condition, then, otherwise)

    def keep(self, letters: Token, kept: Node | None) -> tuple[str, Node]:
        return {"k": "kh"}.get(letters.lower(), letters.lower()), kept or Constant(_at(letters), 1)

    def dice(
        self,
        count: Node | None,
        letter: Token,
        sides: Node | Token,
        explode: Token | None,
        keep: tuple[str, Node] | None,
        edge: Token | None,
    ) -> Node:
        count, fate = count or Constant(_at(letter), 1), sides in ("f", "F")
        if isinstance(sides, Token):
            sides = self.number(sides) if sides.isdigit() else Constant(_at(sides), FATE_SIDES if fate else 100)
        term = DiceTerm(count.at, count, sides, fate, (explode or "").lower(), *(keep or ("", None)))
        _check_dice(term)
        return _with_edge(term, edge) if edge else term


def _with_edge(die: DiceTerm, edge: Token) -> DiceTerm:
    if die.keep or die.explode or literal(die.count) != 1:
        raise FormulaError(f"Only one plain die can have {edge}. For the better of two, write 2d20kh1.", _at(edge))
    keep = "kl" if "dis" in edge.lower() else "kh"
    return replace(die, count=Constant(die.at, 2), keep=keep, kept=Constant(die.at, 1), edge=True)


def _check_dice(term: DiceTerm) -> None:
    count, sides, kept = literal(term.count), literal(term.sides), literal(term.kept)
    if count is not None and count not in range(1, MOST_DICE + 1):
        raise FormulaError(f"Roll from 1 to {MOST_DICE} dice.", term.at)
    if sides is not None and sides not in range(2, MOST_SIDES + 1):
        raise FormulaError(f"A die has from 2 to {MOST_SIDES:,} sides.", term.sides.at)
    if term.fate and term.explode:
        raise FormulaError("Fate dice cannot explode.", term.at)
    if term.explode == "!" and term.keep:
        raise FormulaError("It is not clear whether extra dice are kept by themselves. To add them on, use !!", term.at)
    if count is not None and kept is not None:
        verb, most = ("kept", count) if term.keep.startswith("k") else ("dropped", count - 1)
        if kept not in range(1, most + 1):
            raise FormulaError(f"Of {counted(count, 'die', 'dice')}, {kept} cannot be {verb}.", term.at)


def literal(node: Node | None) -> Any:
    """The number, if one was written there. None for anything that must be worked out."""
    while isinstance(node, tree.Brackets):
        node = node.inner
    return node.value if isinstance(node, Constant) else None

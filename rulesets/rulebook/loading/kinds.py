"""A formula gives a number or words. Mixing the two up is refused at loading, so that play never meets it."""

from collections.abc import Callable, Sequence

from rulesets.errors import quoted
from rulesets.formulas import tree
from rulesets.formulas.parsing import literal
from rulesets.formulas.tree import FormulaError
from rulesets.rulebook.flaws import unknown
from rulesets.rulebook.formula import Band

Words = frozenset[str] | None  # those that something can be, or None for a number

ANY_WORD = frozenset([""])


def words_of(node: tree.Node, named: Callable[[tree.Name | tree.Call], Words]) -> Words:
    if isinstance(node, tree.Name | tree.Call):
        return named(node)
    children = node.children
    kinds = [words_of(child, named) for child in children]
    match node:
        case tree.Words():
            return frozenset(node.words)
        case tree.Brackets():
            return kinds[0]
        case tree.Logic() | tree.Not():
            for child in children:
                check_condition(child)
        case tree.Conditional():
            check_condition(node.condition)
            if (kinds[1] is None) != (kinds[2] is None):
                raise FormulaError("Both then and else must give numbers, or both words.", node.otherwise.at)
            return None if kinds[1] is None or kinds[2] is None else kinds[1] | kinds[2]
        case tree.Operation(operator="in" | "=" | "!=") if kinds[0] is not None and kinds[1] is not None:
            for child, others in zip(children, reversed(kinds), strict=True):
                _check_words(child.words if isinstance(child, tree.Words) else (), others, child.at)
        case tree.Operation(operator="in"):
            raise FormulaError("Both sides of in must be words, as in: line in ['high', 'low'].", node.at)
        case _:
            for child, kind in zip(children, kinds, strict=True):
                number(child, kind)
    return None


def number(node: tree.Node, kind: Words) -> None:
    if kind is not None:
        hint = f" For a number that it has, write one such as {node.path[-1]}.value." if type(node) is tree.Name else ""
        raise FormulaError(f"This is a word, and a number is needed.{hint}", node.at)


def check_condition(node: tree.Node) -> None:
    if isinstance(node, tree.DiceTerm) and node.comparison and literal(node.count) != 1 and not node.edge:
        raise FormulaError("This counts the dice that pass. To compare their sum, write it like (2d6) >= 7.", node.at)


def check_bands(bands: Sequence[Band], kind: Words, at: int = 0) -> None:
    for band in bands:
        if kind is None and band.words:
            raise FormulaError(f"The row {quoted(band.text)} must be for numbers: 4, 1-5, 6+, 0 or less, or else.", at)
        if kind is not None and band.text != "else":
            _check_words(band.words or [band.text], kind, at)


def _check_words(words: Sequence[str], known: Words, at: int) -> None:
    for word in words:
        if known is not None and not known & ANY_WORD and word not in known:
            raise FormulaError(unknown(word, "something that can be chosen there", sorted(known)), at)

"""A tree as people read it."""

from collections.abc import Callable

from rulesets.formulas import tree
from rulesets.formulas.numbers import as_plain

Naming = Callable[[tree.Name | tree.Call | tree.Words], str]
Phrasing = Callable[[tree.Node, bool], str]

OPERATORS = {
    "*": "×",
    "/": "÷",
    "=": "is",
    "!=": "is not",
    "<": "is less than",
    "<=": "is at most",
    ">": "is more than",
    ">=": "is at least",
    "in": "is among",
}


def worded(node: tree.Node, naming: Naming = str, phrasing: Phrasing | None = None, *, tested: bool = False) -> str:
    """`phrasing` may have better words for any part. It is told whether that is `tested`, as a condition by itself."""
    if phrasing and (phrase := phrasing(node, tested)):
        return phrase
    if isinstance(node, tree.Name | tree.Call | tree.Words):
        return naming(node)
    tests = node.children[: {tree.Logic: 2, tree.Not: 1, tree.Conditional: 1}.get(type(node), 0)]
    parts = [worded(child, naming, phrasing, tested=child in tests) for child in node.children]
    match node:
        case tree.Constant():
            return str(as_plain(node.value))
        case tree.Sum():
            rest = (f" {'+' if sign > 0 else '−'} {part}" for sign, part in zip(node.signs[1:], parts[1:], strict=True))
            return ("" if node.signs[0] > 0 else "−") + parts[0] + "".join(rest)
        case tree.Operation(operator="in", right=tree.Words()):
            return f"{parts[0]} is {parts[1]}"
        case tree.Operation(operator="=", right=tree.Name()):
            return f"{parts[0]} is the same as {parts[1]}"
        case tree.Operation():
            return f"{parts[0]} {OPERATORS[node.operator]} {parts[1]}"
        case tree.Logic():
            return f"{parts[0]} {node.operator} {parts[1]}"
        case tree.Not():
            return f"it is not so that {parts[0]}"
        case tree.Conditional():
            return f"{parts[1]} if {parts[0]}, or else {parts[2]}"
        case tree.DiceTerm():
            count, sides, *more = parts
            dice = f"{'' if count == '1' else count}d{'F' if node.fate else sides}{node.explode}"
            dice += node.keep and node.keep + more[0]
            return f"{dice}{node.comparison}{more[-1]}" if node.comparison else dice
    return f"({parts[0]})"

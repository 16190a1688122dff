"""A formula, parsed. Each node's `at` is where it starts in the text, from 0."""

from collections.abc import Iterator
from dataclasses import dataclass, fields

from rulesets.formulas.numbers import Exact


class FormulaError(Exception):
    def __init__(self, message: str, at: int = 0) -> None:
        super().__init__(message, at)
        self.message, self.at = message, at


@dataclass(frozen=True)
class Node:
    at: int

    @property
    def children(self) -> list["Node"]:
        values = (getattr(self, each.name) for each in fields(self))
        parts = (part for value in values for part in (value if isinstance(value, tuple) else [value]))
        return [part for part in parts if isinstance(part, Node)]


@dataclass(frozen=True)
class Constant(Node):
    value: Exact


@dataclass(frozen=True)
class Words(Node):
    """`'high'`, or `['high', 'low']`."""

    words: tuple[str, ...]


@dataclass(frozen=True)
class Name(Node):
    path: tuple[str, ...]  # `target.hp` is ("target", "hp")


@dataclass(frozen=True)
class Call(Node):
    function: str
    arguments: tuple[Node, ...]


@dataclass(frozen=True)
class Brackets(Node):
    inner: Node


@dataclass(frozen=True)
class Sum(Node):
    signs: tuple[int, ...]  # 1 or -1, for each term
    terms: tuple[Node, ...]


@dataclass(frozen=True)
class Operation(Node):
    """A product, a quotient, a comparison, or `in`."""

    operator: str
    left: Node
    right: Node


@dataclass(frozen=True)
class Logic(Node):
    operator: str  # "and" or "or"
    left: Node
    right: Node


@dataclass(frozen=True)
class Not(Node):
    inner: Node


@dataclass(frozen=True)
class Conditional(Node):
    condition: Node
    then: Node
    otherwise: Node


@dataclass(frozen=True)
class DiceTerm(Node):
    count: Node
    sides: Node
    fate: bool = False
    explode: str = ""  # "!", "!!" or "!p"
    keep: str = ""  # "kh", "kl", "dh" or "dl"
    kept: Node | None = None
    comparison: str = ""  # with one, the dice that pass it are counted
    threshold: Node | None = None
    edge: bool = False  # it was written with `adv` or `dis`


def walk(tree: Node) -> Iterator[Node]:
    """Every node, in the order written."""
    pending = [tree]
    while pending:
        yield (node := pending.pop())
        pending += reversed(node.children)


def dice_in(tree: Node) -> list[DiceTerm]:
    return [node for node in walk(tree) if isinstance(node, DiceTerm)]


def is_in_figures(tree: Node) -> bool:
    """Whether it only adds up numbers and dice, as `d6 + 2` does."""
    return all(isinstance(node, Constant | DiceTerm | Sum) for node in walk(tree))


def addends(tree: Node) -> list[tuple[int, Node]]:
    """The terms of a sum, each with its sign. Anything else is its own only term."""
    return list(zip(tree.signs, tree.terms, strict=True)) if isinstance(tree, Sum) else [(1, tree)]

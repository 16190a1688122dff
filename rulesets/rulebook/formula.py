"""What a rulebook writes between quotes, once it is read: formulas, lines to say, and the bands of a table."""

import re
from dataclasses import dataclass, field
from enum import Flag, auto
from math import inf
from typing import Any, NamedTuple

from rulesets.formulas import tree
from rulesets.formulas.evaluation import Evaluate
from rulesets.formulas.parsing import tidied

NUMBER = r"([+-]?[0-9]{1,9}(?:\.[0-9]{1,4})?)"
BETWEEN = re.compile(rf"{NUMBER}(?: ?(?:-|to) ?{NUMBER})?")
OR_MORE = re.compile(rf"{NUMBER} ?(?:\+|or more)")
OR_LESS = re.compile(rf"{NUMBER} or less")


class Reads(Flag):
    """What a formula depends on, beyond sheets and house rules."""

    NOTHING = 0
    DICE = auto()
    FIGHT = auto()
    ANSWERS = auto()


class Term(NamedTuple):
    sign: int
    node: tree.Node
    evaluate: Evaluate


@dataclass(eq=False)
class Formula:
    text: str
    tree: tree.Node
    may_roll: bool = False
    is_condition: bool = False
    may_be_words: bool = False
    # The rest is filled in by `loading.linking`.
    evaluate: Evaluate = field(init=False, repr=False)
    terms: list[Term] = field(default_factory=list, repr=False)  # of one that may roll, to show its working
    reads: Reads = Reads.NOTHING
    rolls: bool = False
    weight: int = 0  # its parts, with those of the values that it names
    words: frozenset[str] | None = None  # those that it can give, or None if it gives a number

    @property
    def constant(self) -> Any:
        """Its number, if it is no more than that."""
        match self.tree:
            case tree.Constant(value=value):
                return value
            case tree.Sum(signs=(-1,), terms=(tree.Constant(value=value),)):
                return -value
        return None


class Goal(NamedTuple):
    """The first part of an ending that compares a meter with something: `hp <= 0`."""

    meter: str
    operator: str
    at: Evaluate


@dataclass(eq=False)
class Saying:
    """A line such as "{me} deals {damage}.", in pieces: text, then a formula, then text again."""

    text: str
    pieces: list[str | Formula]


@dataclass(frozen=True)
class Band:
    """Which values a row is for: `4`, `1-5`, `6+`, `0 or less`, `thrust, lunge`, or `else`."""

    text: str
    low: float = -inf
    high: float = inf
    words: tuple[str, ...] = ()

    @classmethod
    def read(cls, typed: str) -> "Band":
        text = " ".join(tidied(typed).split())
        if found := BETWEEN.fullmatch(text):
            low, high = float(found[1]), float(found[2] or found[1])
            if low > high:
                raise ValueError("A range runs from the lower number to the higher.")
            return cls(text, low, high)
        if found := OR_MORE.fullmatch(text):
            return cls(text, low=float(found[1]))
        if found := OR_LESS.fullmatch(text):
            return cls(text, high=float(found[1]))
        return cls(text) if text == "else" else cls(text, words=tuple(word.strip() for word in typed.split(",")))

    def word_by_word(self) -> list["Band"]:
        return [Band(word, words=(word,)) for word in self.words] or [self]

    def holds(self, value: Any) -> bool:
        if isinstance(value, tuple):
            return any(word in self.words for word in value) or self.text == "else"
        return not self.words and bool(self.low <= float(value) <= self.high)


@dataclass(eq=False)
class Chart:
    """A look-up. Each cell is a number, a word, or a chart for the next value."""

    rows: list[tuple[Band, Any]]
    gives_words: bool = False
    depth: int = 1

    def __call__(self, value: Any, *more: Any) -> Any:
        for band, cell in self.rows:
            if band.holds(value):
                return cell(*more) if more else cell
        return () if self.gives_words else 0

    def cells(self) -> list[Any]:
        return [each for _, cell in self.rows for each in (cell.cells() if self.depth > 1 else [cell])]

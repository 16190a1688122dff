"""Prose once it has been read: paragraphs of styled runs, some of them in boxes."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import IntEnum, StrEnum, auto
from functools import lru_cache
from typing import NamedTuple


class Style(IntEnum):
    """Of two that cover the same words, the first here goes outside."""

    OUT_OF_CHARACTER = auto()
    HIDDEN = auto()
    SMALL = auto()
    SIZE = auto()
    COLOUR = auto()
    LINK = auto()
    SUBSCRIPT = auto()
    SUPERSCRIPT = auto()
    UNDERLINE = auto()
    STRIKE = auto()
    ITALIC = auto()
    BOLD = auto()


class Setting(NamedTuple):
    """A style and its value: which size, which colour, or a link to where."""

    style: Style
    value: str = ""


Styles = frozenset[Style | Setting]


class BoxKind(StrEnum):
    QUOTE = auto()
    SPOILER = auto()
    CENTRE = auto()
    RULE = auto()  # a line across the page, which holds nothing


@dataclass(slots=True)
class Run:
    """A stretch of text in one set of styles. A line break is a run of its own, and so is a bare address."""

    text: str
    styles: Styles = frozenset()
    href: str = ""


@dataclass(slots=True)
class Paragraph:
    runs: list[Run]

    @property
    def lines(self) -> list[list[Run]]:
        lines: list[list[Run]] = [[]]
        for run in self.runs:
            if run.text == "\n":
                lines.append([])
            else:
                lines[-1].append(run)
        return list(filter(None, lines))


@dataclass(slots=True)
class Box:
    kind: BoxKind
    label: str = ""
    blocks: list["Block"] = field(default_factory=list)

    @property
    def title(self) -> str:
        return self.label or "Spoiler"

    @property
    def signed_blocks(self) -> list["Block"]:
        """A quotation for an export, with its writer's name as a first paragraph."""
        signature = Paragraph([Run(f"{self.label} wrote:", frozenset({Style.BOLD}))])
        return [signature, *self.blocks] if self.label else self.blocks


Block = Paragraph | Box


@dataclass(slots=True)
class Span:
    styles: Styles
    parts: list["Part"]


Part = Run | Span


def nested(runs: Sequence[Run], applied: Styles = frozenset()) -> list[Part]:
    """Runs as a tree. Marks may overlap but tags may not, so the styles that reach furthest go outside."""
    parts: list[Part] = []
    start, count = 0, len(runs)
    while start < count:
        first, end = runs[start], start + 1
        if furthest := first.styles - applied if applied else first.styles:
            while end < count and (going_on := furthest & runs[end].styles):
                furthest, end = going_on, end + 1
            parts.append(Span(furthest, [first] if end == start + 1 else nested(runs[start:end], applied | furthest)))
        else:
            parts.append(first)
        start = end
    return parts


@lru_cache(maxsize=1024)
def innermost_first(styles: Styles) -> list[Setting]:
    return sorted((each if isinstance(each, Setting) else Setting(each) for each in styles), reverse=True)

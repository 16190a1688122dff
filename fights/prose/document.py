"""Prose once it has been read: paragraphs of styled runs, some of them in boxes."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import IntEnum, StrEnum, auto


class Style(IntEnum):
    """Of two that cover the same words, the first here goes outside."""

    OUT_OF_CHARACTER = auto()
    HIDDEN = auto()
    UNDERLINE = auto()
    STRIKE = auto()
    ITALIC = auto()
    BOLD = auto()


class BoxKind(StrEnum):
    QUOTE = auto()
    SPOILER = auto()


@dataclass(slots=True)
class Run:
    """A stretch of text in one set of styles. A line break is a run of its own."""

    text: str
    styles: frozenset[Style] = frozenset()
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


Block = Paragraph | Box


@dataclass(slots=True)
class Span:
    style: Style
    parts: list["Part"]


Part = Run | Span


def nested(runs: Sequence[Run], applied: frozenset[Style] = frozenset()) -> list[Part]:
    """Runs as a tree. Marks may overlap but tags may not, so the style that reaches furthest goes outside."""
    parts: list[Part] = []
    start, count = 0, len(runs)
    while start < count:
        end = start + 1
        if furthest := runs[start].styles - applied:
            while end < count and (going_on := furthest & runs[end].styles):
                furthest, end = going_on, end + 1
            outermost = min(furthest)
            parts.append(Span(outermost, nested(runs[start:end], applied | {outermost})))
        else:
            parts.append(runs[start])
        start = end
    return parts

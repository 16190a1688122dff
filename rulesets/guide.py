"""What a ruleset tells people about itself. In any text, `[H]` marks a house ruling."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from rulesets.cues import Cues
from rulesets.phrases.manners import Manners

HOUSE_RULING = "[H]"


@dataclass(frozen=True)
class Section:
    """Part of the rules page. A table's first row is its heading."""

    title: str
    paragraphs: Sequence[str] = ()
    table: Sequence[Sequence[str]] = ()


@dataclass(frozen=True)
class Preset:
    key: str
    label: str
    summary: str
    options: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class ReadyMade:
    name: str
    description: str
    sheet: Mapping[str, Any]


@dataclass(frozen=True)
class Guide:
    name: str
    summary: str
    credit: str
    sections: Sequence[Section]
    presets: Sequence[Preset]  # the first is offered first
    ready_made: Sequence[ReadyMade]
    cues: Cues | None = None  # where the story decides a stat
    manners: Manners = field(default_factory=dict)  # helps the sparring partner to describe its moves
    first_turn: Sequence[str] = ()  # steps that open the rules page, and fit one phone screen

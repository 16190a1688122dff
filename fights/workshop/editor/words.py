"""What the editor calls each key of the format. `words.toml` has the words themselves."""

import tomllib
from dataclasses import dataclass, field
from importlib.resources import files
from typing import Any

from rulesets.rulebook.wording import label_for

WORDS = tomllib.loads(files(__name__.rpartition(".")[0]).joinpath("words.toml").read_text(encoding="utf-8"))


@dataclass(frozen=True)
class Words:
    label: str = ""
    help: str = ""
    example: str = ""
    noun: str = "one"  # for one of what it holds
    options: dict[str, str] = field(default_factory=dict)  # the label of each value
    choices: str = ""  # what in the draft it can name: see `known.choices`
    starts: list[dict[str, Any]] = field(default_factory=list)  # what a new one can be: a label, and its value
    defaults: dict[str, Any] = field(default_factory=dict)  # that a new number here cannot do without
    usual: bool = False  # shown while it is blank too
    column: bool = False  # shown in its parent's table too
    fixed: bool = False  # it has no box
    kinds: list[str] = field(default_factory=list)  # offered only for questions of these kinds
    within: list[str] = field(default_factory=list)  # offered only under these keys
    group: str = ""  # in a step's menu. With none, it comes only with another key
    comes_with: list[str] = field(default_factory=list)


def words_for(part: type, key: str) -> Words:
    """A class's words add to those of its bases. A key that has none yet is still shown."""
    found: dict[str, Any] = {}
    for base in reversed(part.__mro__):
        found |= WORDS.get(base.__name__, {}).get(key, {})
    return Words(**found) if found else Words(label_for(key), group="More")

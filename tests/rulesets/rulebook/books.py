"""Rulebooks for tests: the examples, and small ones written on the spot."""

from dataclasses import fields, is_dataclass
from pathlib import Path

import pytest

from rulesets import rulebook
from rulesets.rulebook import schema
from tests.rulesets.bout import Bout

ROOT = Path(__file__).parents[3]
EXAMPLES = {path.stem: path for path in sorted((ROOT / "examples/rulebooks").glob("*.toml"))}
HEAD = 'format = 1\nname = "Test"\n'
DUEL = 'meters.hp = 20\nending.loses = "hp <= 0"\n'


def example(name):
    return rulebook.load(EXAMPLES[name].read_text(encoding="utf-8"))


def book(text):
    return rulebook.load(HEAD + text)


def fight(rules, *sheets, seats=2, sides=(), **how):
    """Each for themselves, and with empty sheets unless some are given."""
    sheets = sheets or [{}] * seats
    return Bout(rules, sheets, sides=sides or range(len(sheets)), **how)


def flaw_in(text, head=HEAD):
    with pytest.raises(rulebook.Flaw) as refused:
        rulebook.load(head + text)
    return refused.value


def holders(value):
    """Each table or list in some data, with each of its keys."""
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key
        if isinstance(inner, dict | list):
            yield from holders(inner)


def keys_of_the_format():
    parts = [each for each in vars(schema).values() if is_dataclass(each) and each.__module__ == schema.__name__]
    return sorted({field.name.removesuffix("_") for part in parts for field in fields(part) if field.init})

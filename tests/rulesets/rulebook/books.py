"""Rulebooks for tests: the examples, and small ones written on the spot."""

from pathlib import Path

import pytest

from rulesets import rulebook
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

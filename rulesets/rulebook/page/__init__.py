"""The rules page, written from the same data that is played, so that the two cannot drift apart."""

from rulesets.rulebook.page.outline import first_turn, sections

__all__ = ["first_turn", "sections"]

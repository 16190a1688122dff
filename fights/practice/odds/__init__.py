"""The odds of a move before it is posted, where the fight allows them."""

from fights.practice.odds.asking import odds_of

__all__ = ["odds_of"]

"""A program that takes a seat. It sees only what a player sees, and never the fight's dice."""

from rulesets.sparring.levels import LEVELS, choose_move, levels_for

__all__ = ["LEVELS", "choose_move", "levels_for"]

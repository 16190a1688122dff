"""Dice and sums as people write them: the one grammar behind free rolls and rulebooks.

`parsing` turns text into a `tree`, `evaluation` turns that into a function, and `reporting` tells of its dice.
"""

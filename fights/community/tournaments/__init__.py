"""Tournaments.

`plans` and `bracket` are plain Python: who meets whom, and what each result leads to. A `board` is a bracket with its
rows. Every change is made in `running.locked_tournament`, which then makes the fights that are due.
"""

"""Telling players that a fight wants them.

`triggers` decides what is worth telling, and `telling` writes it down, in the move's own transaction. Later, in the
background, `sending` takes each notice to each of its player's destinations, by one of the `transports`.
"""

"""Telling players that a fight wants them.

`triggers` decides what is worth telling, and `telling` writes it down, just after the change. Later still,
`sending` takes each notice to each of its player's destinations, by one of the `transports`.

`announcing` tells the whole community instead, in the site's own Discord channels.
"""

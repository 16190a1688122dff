"""Seasons: a ladder for one ruleset, between two dates, made of the fights that both players marked as ranked."""

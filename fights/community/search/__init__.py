"""Finding a fight or a post again.

`words` cuts text into terms, `indexing` stores them just after each change, and `engines` asks the database's
full-text index for candidates. `results` checks each against the fight as it is now, so a stale index shows nothing.
"""

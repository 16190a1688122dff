"""One fight in each ruleset, as its players are told it. `python -m tests.rulesets.transcripts` writes them again."""

import json
from pathlib import Path

from rulesets.commands.replay import transcript
from rulesets.scripts import replay
from rulesets.words import named, who

FOLDER = Path(__file__).parent


def told(key):
    """The replay of `KEY.json`, and then what each composer said."""
    played = replay(json.loads((FOLDER / f"{key}.json").read_text(encoding="utf-8")))
    assert played.error is None, played.error
    briefs = [
        f"Before move {number}, to {who(seat)}: {duty.brief}\n"
        for number, step in enumerate(played.steps)
        for seat, duty in step.standing.duties.items()
    ]
    return f"{transcript(played)}\n{named(''.join(briefs), played.names)}"

"""Scores the suggestions on model-labelled posts: `python -m tests.rulesets.cues.scoring`.

The vocabulary is tuned on `tuning.jsonl` and `oblique.jsonl`.
Never tune on `held_out.jsonl`, or its score will mean nothing.
"""

import json
from pathlib import Path

from rulesets.cues.suggestion import suggested_move
from rulesets.registry import RULESETS
from tests.rulesets.bout import Bout

SLOW = {"strength": 10, "vitality": 10, "agility": 4, "magic": 10, "luck": 4, "school": "fire"}


def cases(name):
    return [json.loads(line) for line in Path(__file__).with_name(f"{name}.jsonl").read_text().splitlines()]


def first_turn(key, fighter=None):
    """A ready-made fighter's first move, with EP for any Ego Move."""
    ready_made = RULESETS[key].guide.ready_made
    sheet = next(each.sheet for each in ready_made if fighter in (None, each.name))
    if key == "d100":
        return Bout(key, [dict(sheet), SLOW])
    bout = Bout(key, [dict(sheet), dict(ready_made[0].sheet)], first=0)
    if key == "ego":
        bout.state["fighters"][0]["ep"] = 30
    return bout


def includes(move, wanted):
    if isinstance(wanted, dict):
        return isinstance(move, dict) and all(key in move and includes(move[key], wanted[key]) for key in wanted)
    if isinstance(wanted, list):
        return len(move) == len(wanted) and all(map(includes, move, wanted))
    return move == wanted


def suggested(case):
    bout = first_turn(case["ruleset"], case.get("fighter"))
    suggestion = suggested_move(bout.ruleset, bout.state, 0, {}, case["text"])
    return suggestion and suggestion.move


def fits(case):
    move = suggested(case)
    return any(includes(move, wanted) for wanted in case["any_of"])


if __name__ == "__main__":
    for name in ("tuning", "oblique", "held_out"):
        print(f"{name}: {sum(map(fits, cases(name)))} of {len(cases(name))}")

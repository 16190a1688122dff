"""What the referee says, and what a newcomer is told."""

import re

import pytest

from rulesets.checking.contract import checked_fight
from rulesets.commands.replay import transcript
from rulesets.ego.sheet import repertoire_of
from rulesets.registry import BUILT_IN, RULESETS
from rulesets.scripts import replay
from tests.rulesets.bout import Bout
from tests.rulesets.transcripts import FOLDER, told

every_ruleset = pytest.mark.parametrize("ruleset", BUILT_IN, ids=lambda ruleset: ruleset.key)
CLUMSY = re.compile(r"with (Attack|Defence|Weapon|Strike|Disarm|Bind|Tendrils)\b|\bwins\b|\b0 of \d|drains 0|\.\.")


@every_ruleset
def test_the_transcript_is_what_the_referee_says_today(ruleset):
    assert told(ruleset.key) == (FOLDER / f"{ruleset.key}.txt").read_text(encoding="utf-8")


@every_ruleset
def test_no_line_echoes_a_label_or_says_that_a_roll_wins(ruleset):
    lines = [line for seed in range(5) for line in transcript(replay(checked_fight(ruleset, seed))).splitlines()]
    assert [line for line in lines if line.startswith("  ") and CLUMSY.search(line)] == []


@pytest.mark.parametrize(
    ("key", "path", "term"),
    [("ego", "action", "EP are Ego Points"), ("d100", "attacks.0.with", "mana"), ("d100", "attacks.0.fate", "Fate is")],
)
def test_a_first_turn_explains_its_terms(key, path, term):
    fight = Bout(
        key, [dict(each.sheet) for each in RULESETS[key].guide.ready_made[:2]], **{"first": 0} if key == "ego" else {}
    )
    assert term in fight.fields(0, action="attack", attacks=[{"with": "weapon"}])[path].help


def test_every_ready_made_fighter_has_named_moves():
    assert all(each.sheet["skills"] for each in RULESETS["d20"].guide.ready_made)
    assert all(each.sheet["custom"] for each in RULESETS["d100"].guide.ready_made)
    for each in RULESETS["ego"].guide.ready_made:
        repertoire = repertoire_of(each.sheet)
        assert [move.key for move in repertoire.moves() if move.cost and move.key not in repertoire.names] == []

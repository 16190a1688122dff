"""Brings a state that an earlier revision stored to today's shape."""

from dataclasses import asdict

import msgspec

from rulesets.d100.mana import EMOTIONS, is_psychic, set_mana, total_mana
from rulesets.d100.state import State
from rulesets.d100.stats import max_mana
from rulesets.ruleset import Json


def from_revision_1(stored: Json) -> Json:
    """Loading fills in the new fields, and drops each copy's own Killing Blow."""
    state = msgspec.convert(stored, State, str_keys=True)
    for summon in state.summons:
        summon.waits.pop("killing_blow", None)
    for fighter in state.fighters:
        if is_psychic(fighter):
            # The sheet's two were not kept. They began as the fullest, and mostly stay so.
            fullest = sorted(EMOTIONS, key=fighter.mana.__getitem__, reverse=True)[:2]
            fighter.emotions = [emotion for emotion in EMOTIONS if emotion in fullest]
        set_mana(fighter, min(total_mana(fighter), max_mana(fighter.stats["magic"])))
    # Not to_builtins, which leaves out a default that was never set. A ruling's notes stay, beside the state.
    return stored | asdict(state)

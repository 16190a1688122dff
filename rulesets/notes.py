"""Notes are tags that a ruling puts on a fighter. They ride beside a ruleset's state, which never sees them."""

from collections.abc import Sequence
from typing import Any

import msgspec

from rulesets.ruleset import AnyRuleset, Json
from rulesets.status import NOTED, Tag
from rulesets.words import counted

KEY = "ruled_notes"
MOST_NOTES = 8


class Note(msgspec.Struct, omit_defaults=True):
    seat: int
    text: str
    until: int | None  # the count of rounds played at which it ends
    last_turn: int | None = None  # or the fighter's own turn that it ends with

    def lasts(self, ruleset: AnyRuleset, state: Any) -> bool:
        if self.last_turn and (turns := ruleset.turns_of(state, self.seat)):
            return self.last_turn > turns.finished
        return self.until is None or self.until > (ruleset.rounds_played(state) or 0)

    def tag(self, ruleset: AnyRuleset, state: Any) -> Tag:
        left = ""
        if self.last_turn and (turns := ruleset.turns_of(state, self.seat)):
            left = counted(self.last_turn - turns.begun, "turn") if self.last_turn > turns.begun else "ending"
        elif self.until is not None:
            left = counted(self.until - (ruleset.rounds_played(state) or 0), "round")
        return Tag(self.text, left, NOTED)


def of(state: Json) -> list[Note]:
    return msgspec.convert(state[KEY], list[Note]) if KEY in state else []


def written_into(state: Json, notes: Sequence[Note]) -> Json:
    rest = {key: value for key, value in state.items() if key != KEY}
    return {**rest, KEY: msgspec.to_builtins(notes)} if notes else rest

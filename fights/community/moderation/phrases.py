"""Replacing a phrase throughout a fight's sheets, moves, states and events, so that its record still verifies."""

import json
import re
from collections.abc import Iterable
from typing import Any

import msgspec
from django.db.models import Model

from fights.columns import ShapedField
from fights.community.moderation.words import PLACEHOLDER, strings_in
from fights.core.changes import Refused, locked_fight
from fights.core.loading import load_fight
from fights.core.log import reissue
from fights.exports.log import batches
from fights.exports.record import write_record
from fights.models import Fight
from rulesets.verify import Mismatch, verify
from rulesets.words import SEAT_MARK

OF_A_FIGHT = ("options", "house_rules", "cautions", "state", "standing")
OF_AN_OPENING = ("opening_events", "opening_state", "opening_standing")
OF_A_SEAT = ("sheet", "card", "warnings")
OF_A_POST = ("move", "events", "state", "standing")
NEEDED = "The rules use those same words, and the record would no longer verify, so they were left as they are."


class Swap:
    """Replaces whole words, except within the longer phrases that are `spared`."""

    def __init__(self, old: str, new: str, spared: Iterable[str] = ()) -> None:
        self.old, self.new = old, new
        longer = sorted({each for each in spared if old in each} - {old}, key=len, reverse=True)
        wanted = rf"(?P<old>(?<!\w){re.escape(old)}(?!\w))"
        self.pattern = re.compile("|".join([*map(re.escape, longer), wanted, SEAT_MARK.pattern, PLACEHOLDER.pattern]))

    def applied_to(self, value: Any, *, keys_too: bool = True) -> Any:
        if isinstance(value, str):
            return self.pattern.sub(lambda found: self.new if found["old"] else found[0], value)
        if isinstance(value, dict):
            return {
                self.new if keys_too and key == self.old else key: self.applied_to(each, keys_too=keys_too)
                for key, each in value.items()
            }
        if isinstance(value, list | tuple):
            return [self.applied_to(each, keys_too=keys_too) for each in value]
        return value

    def alter(self, row: Model, *columns: str) -> list[str]:
        """Returns the columns that it changed. It saves nothing."""
        changed = []
        for column in columns:
            field = row._meta.get_field(column)
            before = msgspec.json.decode(msgspec.json.encode(getattr(row, column)))
            if (after := self.applied_to(before, keys_too=not isinstance(field, ShapedField))) != before:
                setattr(row, column, field.to_python(after) if isinstance(field, ShapedField) else after)
                changed.append(column)
        return changed


def replace_phrase(fight_id: int, old: str, new: str) -> None:
    """Raises `Refused` if that would break the record. The caller's transaction must then undo it."""
    try:
        with locked_fight(fight_id) as fight:
            unchecked_before = _unchecked(fight)
            _replace_throughout(fight, old, new)
    except msgspec.ValidationError:
        raise Refused(NEEDED) from None
    if unchecked_before is not None:
        unchecked = _unchecked(load_fight(fight_id))
        if unchecked is None or unchecked - unchecked_before:
            raise Refused(NEEDED)


def _replace_throughout(fight: Fight, old: str, new: str) -> None:
    typed = [[seat.sheet for seat in fight.cast], list(fight.posts.values_list("move", "proposal__ruling"))]
    swap = Swap(old, new, spared=strings_in(typed))
    swap.alter(fight, *OF_A_FIGHT)
    for seat in fight.cast:
        swap.alter(seat, *OF_A_SEAT)
    changed = swap.alter(fight, *OF_AN_OPENING)
    for posts in batches(fight, without=()):
        for post in posts:
            follows_a_change, changed = bool(changed), swap.alter(post, *OF_A_POST)
            if changed or follows_a_change:  # a post also shows what has gone from the status before it
                reissue(fight, post, *changed)
    for proposal in fight.proposals.all():
        proposal.save(update_fields=swap.alter(proposal, "ruling", "wording"))
    for draft in fight.drafts.all():
        draft.save(update_fields=swap.alter(draft, "choices"))


def _unchecked(fight: Fight) -> set[int] | None:
    """The posts that `verify` cannot check, or None if it fails the record."""
    try:
        return set(verify(json.loads("".join(write_record(fight)))).unchecked)
    except Mismatch:
        return None

"""The move that a draft's words suggest. It fills in only what the player has not picked."""

from collections.abc import Collection, Sequence
from typing import Any

from fights.models import LONGEST_POST
from fights.pages.composer import Composer
from fights.pages.move_inputs import as_typed
from fights.pages.move_line import words_for
from rulesets.cues.suggestion import suggested_move
from rulesets.forms.fields import Allocation, Field, Fold, Group, Repeat
from rulesets.ruleset import Json


def following_the_words(composer: Composer) -> Composer:
    """The same composer with the player's picks, what the words add to them, and defaults for the rest."""
    picked, fight, prefix = composer.with_only_picks(), composer.fight, f"{composer.prefix}."
    if not (composer.seat and composer.is_due and composer.text.strip()):
        return picked
    paths = {name.removeprefix(prefix) for name in composer.picks if name.startswith(prefix)}
    chosen = _answers(picked.prompt.fields, paths) if paths else {}
    text = composer.text[-LONGEST_POST:]
    found = suggested_move(fight.rules, fight.current_state, composer.seat.number, chosen, text, fight.names)
    if found is None:
        return picked
    inputs = {prefix + path: as_typed(value) for path, value in found.answers.items() if path not in paths}
    suggested = picked.suggesting(inputs)
    if paths and set(suggested.set_aside) - set(picked.set_aside):
        return picked  # a pick that was left with no field would not stand
    added = words_for(suggested.prompt.fields, found.answers.keys() - paths)
    suggested.cue = f"“{found.words}” suggests {added or 'this move'}."
    return suggested


def _answers(fields: Sequence[Field], paths: Collection[str]) -> Json:
    """The partial move that holds only the answers at these paths."""
    move: dict[str, Any] = {}
    for field in fields:
        if isinstance(field, Fold | Allocation):
            move |= _answers(field.fields, paths)
        elif isinstance(field, Repeat):
            rows = [_answers(getattr(row, "fields", ()), paths) for row in field.fields]
            if any(rows) or field.path in paths:
                move[field.key] = rows
        elif isinstance(field, Group):
            if (inner := _answers(field.fields, paths)) or field.path in paths:
                move[field.key] = None if field.value is None else inner
        elif field.path in paths:
            move[field.key] = field.value
    return move

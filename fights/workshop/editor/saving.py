"""Saving a draft that another tab may have changed."""

from fights.workshop.editor.spots import Value
from fights.workshop.editor.writing import parsed, rewritten
from rulebooks import drafts
from rulebooks.models import Draft
from rulesets.rulebook import Flaw


class Clash(Exception):
    def __init__(self) -> None:
        super().__init__("You have changed this in another tab too.")


def save(draft: Draft, *, base: str, mine: str, merge: bool, insist: bool) -> None:
    """`base` is what this tab last knew. With `merge`, changes to different keys both stand. Raises `Clash`."""
    text = mine
    if mine in (base, draft.text):
        return
    if draft.text != base and merge and _is_toml(draft.text):
        text = rewritten(draft.text, _merged(parsed(base), parsed(mine), parsed(draft.text), insist))
    elif draft.text != base and not insist:
        raise Clash
    if not drafts.replace_text(draft, text):
        raise Clash


def _is_toml(text: str) -> bool:
    try:
        parsed(text)
    except Flaw:
        return False
    return True


def _merged(base: Value, mine: Value, theirs: Value, insist: bool) -> Value:
    if repr(mine) in (repr(base), repr(theirs)):
        return theirs
    if repr(theirs) == repr(base):
        return mine
    if isinstance(mine, dict) and isinstance(theirs, dict) and isinstance(base := base or {}, dict):
        have_moved = [key for key in mine if key in base] != [key for key in base if key in mine]
        keys = [*mine, *theirs] if have_moved else [*theirs, *mine]
        merged = {key: _merged(base.get(key), mine.get(key), theirs.get(key), insist) for key in keys}
        return {key: value for key, value in merged.items() if value is not None}
    if not insist:
        raise Clash
    return mine

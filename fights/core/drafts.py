"""Unsent posts, kept outside the log and shown to nobody but their writer.

A draft's words and choices are one thing, with one revision. A page says which revision its own grew from, as `base`.
"""

from django.db import transaction
from django.db.models import F, Q

from accounts.models import Player
from fights.core.changes import Refused
from fights.core.picks import filled, first, icons_in, picks_in
from fights.core.posting import earlier_try
from fights.models import Draft, Fight, Post
from rulesets.forms.posted import Posted
from runtime.rows import is_an_id, update_rows

LONGEST_TAB = 64


class Diverged(Refused):
    """Another tab or device has saved other words or another move, which this one has not seen."""

    def __init__(self, draft: Draft) -> None:
        super().__init__("Not posted: your draft has changed in another tab or on another device.")
        self.draft = draft


def draft_of(fight: Fight, player: Player) -> Draft:
    return Draft.objects.filter(fight=fight, player=player).first() or Draft(fight=fight, player=player)


def as_inputs(draft: Draft) -> Posted:
    inputs = {**draft.choices, "text": [draft.text], "base": [str(draft.revision)]}
    if "key" in inputs and earlier_try(draft.fight, draft.player, inputs["key"][0]):
        del inputs["key"]  # another tab has spent it on other words
    return inputs


def save_over(*, fight_id: int, player: Player, text: str, choices: Posted, tab: str, base: int) -> bool:
    """The usual save, in one statement: nothing has touched the draft since `base`. Only a fight's players have one."""
    saved = {"text": text, "choices": choices, "tab": tab, "revision": base + 1}
    untouched = "fight_id = %s AND player_id = %s AND revision = %s"
    return is_an_id(fight_id) and bool(update_rows(Draft, saved, untouched, fight_id, player.pk, base))


@transaction.atomic
def save(*, fight: Fight, player: Player, text: str, choices: Posted, tab: str, base: int) -> Draft:
    """Raises `Diverged`."""
    draft, _ = Draft.objects.select_for_update().get_or_create(fight=fight, player=player)
    posted = earlier_try(fight, player, first(choices, "key"))
    if posted and posted.text.startswith(text.rstrip()):
        return draft  # a save that was overtaken by its own post
    if draft.revision != base and draft.tab != tab and _would_be_lost(draft, text, choices):
        raise Diverged(draft)
    draft.text, draft.choices, draft.tab, draft.revision = text, choices, tab, draft.revision + 1
    draft.save()
    return draft


def clear_posted(*, post: Post, choices: Posted, left: Posted, tab: str, base: int | None) -> None:
    """Empties the draft that became this post, but for the choices that are `left`.

    Raises `Diverged` if the draft has moved on from `base`. A sender that names no base leaves such a draft alone.
    """
    drafts = Draft.objects.filter(fight=post.fight_id, player=post.author_id)
    emptied = {"text": "", "choices": left, "tab": tab, "revision": F("revision") + 1}
    seen_here = Q(revision=base) | Q(tab=tab) if tab else Q(revision=base)
    if base is None:
        drafts.filter(seen_here | Q(text__in=[post.text, ""])).update(**emptied)
    elif not drafts.filter(seen_here).update(**emptied):
        draft, _ = Draft.objects.get_or_create(fight=post.fight, player=post.author)
        is_this_tabs = tab and draft.tab == tab  # its first save has only now committed
        if not is_this_tabs and _would_be_lost(draft, post.text, choices):
            raise Diverged(draft)
        drafts.update(**emptied)


def _would_be_lost(draft: Draft, text: str, choices: Posted) -> bool:
    """Whether the draft has words, a speaker, an icon or a pick that these lack."""
    if draft.text.strip() and draft.text.strip() != text.strip():
        return True
    if draft.text.strip() and first(draft.choices, "seat") not in ("", first(choices, "seat")):
        return True
    picks = {**picks_in(draft.choices), **icons_in(draft.choices)}
    return any(filled(values) != filled(choices.get(name, [])) for name, values in picks.items())

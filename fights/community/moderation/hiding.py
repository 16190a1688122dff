"""Hiding moves words into a table that only hosts read, so that no page, export or reply has to leave them out."""

import dataclasses
import secrets

from django.db import transaction

from fights.community.moderation.models import PICTURES, HiddenPost, HiddenWords, Kind, Outcome, Subject
from fights.community.moderation.pictures import hide_picture, restore_picture
from fights.community.moderation.replacing import replace
from fights.community.moderation.words import Words, in_move
from fights.core.changes import Refused, locked_fight
from fights.core.loading import load_fight
from fights.core.log import reissue
from fights.models import Edit, Post
from rulesets.events import Event

CHANGED = ("text", "telling", "events", "is_hidden")
EDIT_COLUMNS = ("part", "text", "replaced_at")


def hide(post: Post) -> list[str]:
    """All that its writer typed in it. A telling is someone else's. Returns why any words of its move had to stay."""
    with locked_fight(post.fight_id) as fight:
        post.refresh_from_db()
        if not post.is_hidden:
            hidden, edits = HiddenPost.objects.create(post=post, text=post.text), post.edits.filter(part="text")
            for edit in edits.order_by("pk").values(*EDIT_COLUMNS):
                hidden.edits.create(**edit)
            edits.delete()
            if post.move is None and post.rolls:  # a free roll
                hidden.events, post.events = post.events, [_without_label(event) for event in post.events]
                hidden.save(update_fields=["events"])
            post.text, post.is_hidden = "", True
            reissue(fight, post, *CHANGED)
    return hide_each(in_move(post))


@transaction.atomic
def restore(post: Post) -> None:
    with locked_fight(post.fight_id) as fight:
        post.refresh_from_db()
        if not (hidden := HiddenPost.objects.filter(post=post).first()):
            return
        for edit in hidden.edits.order_by("pk").values(*EDIT_COLUMNS):
            post.edits.create(**edit)
        post.text, post.telling, post.is_hidden = hidden.text, hidden.telling or post.telling, False
        post.events = hidden.events or post.events
        hidden.delete()
        post.reports.filter(subject=Subject.POST, outcome=Outcome.HIDDEN).update(outcome=Outcome.DISMISSED)
        reissue(fight, post, *CHANGED)
    for words in fight.hidden_words.filter(kind=Kind.PHRASE, number=post.number):
        restore_words(words)


def hide_each(found: list[Words]) -> list[str]:
    """Returns why any had to stay. Those do not keep the others from being hidden."""
    refusals = []
    for words in found:
        try:
            hide_words(words)
        except Refused as refusal:
            refusals.append(str(refusal))
    return refusals


@transaction.atomic
def hide_words(words: Words) -> None:
    """Each placeholder has a number of its own, since rules tell things apart by name, and so must `restore_words`."""
    if not words.can_be_hidden:
        return
    hidden = HiddenWords(**vars(words), placeholder=f"[hidden {1000 + secrets.randbelow(9000)}]")
    if words.kind in PICTURES:
        hide_picture(hidden)
        return
    if words.fight and words.kind == Kind.TELLING:
        post = load_fight(words.fight.pk, lock=True).posts.get(number=words.number)
        if post.telling_is_hidden:
            return
        edits = post.edits.filter(part="telling").order_by("pk")
        hidden.text, hidden.earlier = post.telling, [[edit.text, edit.replaced_at.isoformat()] for edit in edits]
        edits.delete()
    hidden.save()
    replace(hidden, hidden.text, hidden.placeholder)


@transaction.atomic
def restore_words(hidden: HiddenWords) -> None:
    if not HiddenWords.objects.filter(pk=hidden.pk).delete()[0]:
        return
    if hidden.kind in PICTURES:
        restore_picture(hidden)
        return
    replace(hidden, hidden.placeholder, hidden.text)
    for text, replaced_at in hidden.earlier:
        post = Post.objects.get(fight=hidden.fight, number=hidden.number)
        Edit.objects.create(post=post, part="telling", text=text, replaced_at=replaced_at)


def _without_label(event: Event) -> Event:
    return dataclasses.replace(event, text=event.text.partition(", “")[0])

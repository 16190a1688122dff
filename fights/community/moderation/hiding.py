"""Hiding moves a post's words into another table. Its move and dice stay, so the record still verifies."""

from dataclasses import replace

from fights.community.moderation.models import HiddenPost, Outcome
from fights.community.moderation.reports import close_reports
from fights.core.changes import locked_fight
from fights.core.log import reissue
from fights.models import Post
from rulesets.events import Event

CHANGED = ("text", "telling", "events", "is_hidden")
EDIT_COLUMNS = ("part", "text", "replaced_at")


def hide(post: Post) -> None:
    with locked_fight(post.fight_id) as fight:
        post.refresh_from_db()
        close_reports(post, Outcome.HIDDEN)
        if post.is_hidden:
            return
        hidden = HiddenPost.objects.create(post=post, text=post.text, telling=post.telling)
        for edit in post.edits.order_by("pk").values(*EDIT_COLUMNS):
            hidden.edits.create(**edit)
        post.edits.all().delete()
        if post.move is None and post.rolls:  # a free roll
            hidden.events, post.events = post.events, [_without_label(event) for event in post.events]
            hidden.save(update_fields=["events"])
        post.text, post.telling, post.is_hidden = "", "", True
        reissue(fight, post, *CHANGED)


def restore(post: Post) -> None:
    with locked_fight(post.fight_id) as fight:
        post.refresh_from_db()
        if not (hidden := HiddenPost.objects.filter(post=post).first()):
            return
        for edit in hidden.edits.order_by("pk").values(*EDIT_COLUMNS):
            post.edits.create(**edit)
        post.text, post.telling, post.is_hidden = hidden.text, hidden.telling, False
        post.events = hidden.events or post.events
        hidden.delete()
        post.reports.filter(outcome=Outcome.HIDDEN).update(outcome=Outcome.DISMISSED)
        reissue(fight, post, *CHANGED)


def _without_label(event: Event) -> Event:
    return replace(event, text=event.text.partition(", “")[0])

"""Unsent posts, kept outside the log and shown to nobody but their writer."""

from django.db import transaction
from django.db.models import F, Q

from accounts.models import Player
from fights.core.posting import already_made
from fights.models import Draft, Fight, Post
from rulesets.forms.posted import Posted


class Diverged(Exception):
    """Another tab or device has saved different words, which this one has not seen."""

    def __init__(self, draft: Draft) -> None:
        self.draft = draft


def draft_of(fight: Fight, player: Player) -> Draft:
    return Draft.objects.filter(fight=fight, player=player).first() or Draft(fight=fight, player=player)


def as_inputs(draft: Draft) -> Posted:
    inputs = {**draft.choices, "text": [draft.text]}
    if "key" in inputs and already_made(draft.fight.pk, draft.player, inputs["key"][0]):
        del inputs["key"]  # another tab has spent it on other words
    return inputs


def save_over(*, fight_id: int, player: Player, text: str, choices: Posted, tab: str, base: int) -> bool:
    """The usual save, in one statement: nothing has touched the draft since `base`. Only a fight's players have one."""
    untouched = Draft.objects.filter(fight=fight_id, player=player, revision=base)
    return bool(untouched.update(text=text, choices=choices, tab=tab, revision=base + 1))


@transaction.atomic
def save(*, fight: Fight, player: Player, text: str, choices: Posted, tab: str, base: int) -> Draft:
    """`base` is the revision that this tab's text grew from."""
    draft, _ = Draft.objects.select_for_update().get_or_create(fight=fight, player=player)
    posted = already_made(fight.pk, player, next(iter(choices.get("key", [])), ""))
    if posted and posted.text.startswith(text.rstrip()):
        return draft  # a save that was overtaken by its own post
    if text != draft.text and draft.text.strip() and draft.revision != base and draft.tab != tab:
        raise Diverged(draft)
    draft.text, draft.choices, draft.tab, draft.revision = text, choices, tab, draft.revision + 1
    draft.save()
    return draft


def clear_posted(*, post: Post, tab: str, base: int | None) -> None:
    """Empties the draft that became this post. Other words from another tab stay."""
    mine = Q(text=post.text) | Q(text="") | Q(tab=tab) | Q(revision=base)
    drafts = Draft.objects.filter(mine, fight=post.fight_id, player=post.author_id)
    drafts.update(text="", choices={}, revision=F("revision") + 1)

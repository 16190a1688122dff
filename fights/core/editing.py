"""Changing a post's prose after it was made. Its move and dice are out of reach."""

from typing import Literal
from uuid import UUID

from django.utils import timezone

from accounts.models import Player
from fights.core.admission import check_may_write
from fights.core.changes import Refused, locked_fight
from fights.core.log import reissue
from fights.core.word_limits import check_length
from fights.models import Fight, Post
from fights.prose import LATEST_MARKS
from rulesets.engine import CONCEDE

Part = Literal["text", "telling"]


def parts_for(post: Post, player: object) -> list[Part]:
    """What this player may write: their own prose, and a place kept for them under the roll."""
    if post.is_hidden or not isinstance(player, Player):
        return []
    # A ruling's post is nobody's to write in but a referee's, whoever set it off.
    has_the_voice = post.judge is not None or (post.seat.player_id if post.seat else post.fight.referee_id) == player.pk
    is_theirs = post.author_id == player.pk and has_the_voice
    own: list[Part] = ["text"] if is_theirs else []
    may_tell = post.teller and post.teller.player_id == player.pk and not post.telling_is_hidden
    return [*own, "telling"] if may_tell else own


def marks_for(post: Post, part: Part) -> int:
    """Prose keeps the marks that it was written in, so that mending a typo cannot put an aside into the story."""
    return getattr(post, f"{part}_marks") if getattr(post, part) else LATEST_MARKS


def rewrite(*, fight_id: int, player: Player, number: int, part: Part, text: str, by_model: bool = False) -> Post:
    with locked_fight(fight_id) as fight:
        check_may_write(fight, player)
        post = fight.posts.with_standing_before().get(number=number)
        if post.is_hidden or (part == "telling" and post.telling_is_hidden):
            raise Refused("The host has hidden this post, so it cannot be changed.")
        if part not in parts_for(post, player):
            raise Refused("Only its writer can change that.")
        before = getattr(post, part)
        if text == before:
            return post
        if not text and post.move is None and not post.events:
            raise Refused("A post with no move needs some words.")
        if part == "text":
            _check_length(fight, post, text)
        if before or part == "text":  # filling a kept place for the first time is no edit
            post.edited_at = timezone.now()
            post.edits.create(part=part, text=before, replaced_at=post.edited_at)
        setattr(post, f"{part}_marks", marks_for(post, part))
        setattr(post, part, text)
        setattr(post, f"{part}_by_model", by_model)
        reissue(fight, post, part, f"{part}_marks", f"{part}_by_model", "edited_at")
        return post


def change_icon(*, fight_id: int, player: Player, number: int, typed_id: str) -> None:
    """To one of its fighter's, or else to their portrait. That does not count as an edit."""
    with locked_fight(fight_id) as fight:
        check_may_write(fight, player)
        post = fight.posts.with_standing_before().get(number=number)
        if not post.seat or "text" not in parts_for(post, player):
            raise Refused("Only its writer can change that.")
        icon = post.seat.icon_named(typed_id)
        if (chosen := UUID(icon["picture"]) if icon else None) != post.icon_id:
            post.icon_id = chosen
            reissue(fight, post, "icon")


def _check_length(fight: Fight, post: Post, text: str) -> None:
    """An edit is held to the limits that the post was."""
    if post.seat and post.move is not None and post.move.get("action") != CONCEDE:
        check_length((post.standing_before or fight.opening_standing).duties.get(post.seat.number), text)

"""The one write path. Whoever posts, and however, it happens here, in one transaction."""

from collections.abc import Callable
from uuid import UUID

from django.db import IntegrityError

from accounts.models import Player
from fights.core import sealing
from fights.core.admission import check_may_write
from fights.core.changes import Refused, locked_fight
from fights.core.log import append, append_move
from fights.core.word_limits import held_to_its_words
from fights.models import Fight, Phase, Post, Seat
from rulesets import engine
from rulesets.errors import Illegal
from rulesets.ruleset import Json


class Stale(Refused):
    def __init__(self, what: str) -> None:
        super().__init__(f"The fight has moved on since you chose that {what}, so it was not made. Read what is new.")


def submit(
    *,
    fight_id: int,
    player: Player,
    seat: int | None,
    key: str,
    text: str,
    move: Json | None = None,
    seen: int = 0,
    by_model: bool = False,
) -> tuple[Post, bool]:
    """Returns the post, and whether it is new. Raises `Refused`, or `Illegal` for the move."""
    return once(
        fight_id, player, key, lambda fight: write(fight, player, seat, key, text, move, seen, by_model=by_model)
    )


def once(fight_id: int, player: Player, key: str, make: Callable[[Fight], Post]) -> tuple[Post, bool]:
    """Has `make` append a post to the locked fight. A repeated `key` changes nothing, and gets the earlier post."""
    try:
        with locked_fight(fight_id, by=player) as fight:
            sealed = _already_sealed(fight, player, key)
            return (sealed, False) if sealed else (make(fight), True)
    except (Refused, Illegal, IntegrityError):
        # A repeat is either stale or stopped by the key's constraint, so a first try need not ask.
        if earlier := already_made(fight_id, player, key):
            return earlier, False
        raise


def write(
    fight: Fight,
    player: Player,
    seat: int | None,
    key: str,
    text: str,
    move: Json | None,
    seen: int,
    icon: UUID | None = None,
    *,
    by_model: bool = False,
) -> Post:
    """Check, apply, append. `seen` is the fight's count of moves as the writer saw it."""
    post = Post(fight=fight, author=player, key=key, text=text, icon_id=icon, text_by_model=by_model)
    judge = fight.judge_of(player) if seat is None else None
    if judge and (move is not None or player != fight.referee):
        check_may_write(fight, player)
        post.judge = judge.number
    else:
        post.seat = speaker_for(fight, player, seat)
    if move is None:
        if not text:
            raise Refused("Write something first.")
        return append(fight, post)

    _check_can_move(fight, post)
    if post.seat and move.get("action") == engine.CONCEDE:
        return append_move(fight, post, move)
    if is_stale(fight, post.seat, seen):
        raise Stale("move")
    if fight.paused_by:
        raise Refused("The fight is paused.")
    if not post.seat:
        move = move | {"judge": post.judge}
    elif not post.seat.is_program:
        move = held_to_its_words(fight, post.seat.number, move, text)
    if not fight.standing.sealed:
        return append_move(fight, post, move)
    if already_made(fight.pk, player, key):  # or it would break the key's constraint under whoever reveals it
        raise Refused("That has gone through already.")
    return sealing.seal(fight, post, move)


def already_made(fight_id: int, player: Player, key: str) -> Post | None:
    return Post.objects.filter(fight=fight_id, author=player, key=key).order_by("key").first()


def earlier_try(fight: Fight, player: Player, key: str) -> Post | None:
    """The post that this key has made, in the log or sealed."""
    return _already_sealed(fight, player, key) or already_made(fight.pk, player, key)


def speaker_for(fight: Fight, player: Player, number: int | None) -> Seat | None:
    """The player's own seat of that number. The referee speaks from none."""
    check_may_write(fight, player)
    if number is None and player == fight.referee:
        return None
    for seat in fight.seats_of(player):
        if seat.number == number and seat.salt:
            return seat
    raise Refused("You have no such fighter in this fight.")


def is_stale(fight: Fight, seat: Seat | None, seen: int) -> bool:
    """Whether anything but a teammate's move came after the writer's `seen`."""
    if seen >= fight.moves:
        return seen > fight.moves
    teammates = [other for other in fight.cast if seat and other.side == seat.side and other != seat]
    return fight.posts.filter(moves__gt=seen, move__isnull=False).exclude(seat__in=teammates).exists()


def _already_sealed(fight: Fight, player: Player, key: str) -> Post | None:
    return next((sealed.as_post() for sealed in sealing.held_by(fight, player) if key in sealed.keys), None)


def _check_can_move(fight: Fight, post: Post) -> None:
    if fight.phase in (Phase.OPEN, Phase.CALLED_OFF):
        raise Refused("The fight has not begun." if fight.phase == Phase.OPEN else "The fight was called off.")
    if post.seat is None and post.judge is None:
        raise Refused("A referee makes rulings, not moves.")

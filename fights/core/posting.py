"""The one write path. Whoever posts, and however, it happens here, in one transaction."""

from collections.abc import Callable

from django.db import IntegrityError

from accounts.models import Player
from fights.core.admission import check_may_write
from fights.core.changes import Refused, locked_fight
from fights.core.log import append, record_move
from fights.models import Fight, Phase, Post, Seat
from rulesets import engine
from rulesets.errors import Illegal
from rulesets.ruleset import Json


class Stale(Refused):
    def __init__(self, what: str) -> None:
        super().__init__(f"The fight has moved on since you chose that {what}, so it was not made. Read what is new.")


def submit(
    *, fight_id: int, player: Player, seat: int | None, key: str, text: str, move: Json | None = None, seen: int = 0
) -> tuple[Post, bool]:
    """Returns the post, and whether it is new. Raises `Refused`, or `Illegal` for the move."""
    return once(fight_id, player, key, lambda fight: write(fight, player, seat, key, text, move, seen))


def once(fight_id: int, player: Player, key: str, make: Callable[[Fight], Post]) -> tuple[Post, bool]:
    """Has `make` append a post to the locked fight. A repeated `key` changes nothing, and gets the earlier post."""
    try:
        with locked_fight(fight_id) as fight:
            return make(fight), True
    except (Refused, Illegal, IntegrityError):
        # A repeat is either stale or stopped by the key's constraint, so a first try need not ask.
        if earlier := already_made(fight_id, player, key):
            return earlier, False
        raise


def write(fight: Fight, player: Player, seat: int | None, key: str, text: str, move: Json | None, seen: int) -> Post:
    """Check, apply, append. `seen` is the fight's count of moves as the writer saw it."""
    speaker = speaker_for(fight, player, seat)
    post = Post(fight=fight, seat=speaker, author=player, key=key, text=text)
    if move is not None:
        mover = _check_move(fight, speaker, move, seen)
        dice = fight.fair_dice()
        state, events = engine.advance(fight.rules, fight.current_state, mover.number, move, dice)
        record_move(fight, post, move, state, events, dice)
    elif not text:
        raise Refused("Write something first.")
    return append(fight, post)


def already_made(fight_id: int, player: Player, key: str) -> Post | None:
    return Post.objects.filter(fight=fight_id, author=player, key=key).order_by("key").first()


def speaker_for(fight: Fight, player: Player, number: int | None) -> Seat | None:
    """The player's own seat of that number. The referee speaks from none."""
    check_may_write(fight, player)
    if number is None and player == fight.referee:
        return None
    for seat in fight.seats_of(player):
        if seat.number == number and seat.salt:
            return seat
    raise Refused("You have no such fighter in this fight.")


def is_stale(fight: Fight, seat: Seat, seen: int) -> bool:
    """Whether anything but a teammate's move came after the writer's `seen`."""
    if seen >= fight.moves:
        return seen > fight.moves
    teammates = [other for other in fight.cast if other.side == seat.side and other != seat]
    return fight.posts.filter(moves__gt=seen, move__isnull=False).exclude(seat__in=teammates).exists()


def _check_move(fight: Fight, seat: Seat | None, move: Json, seen: int) -> Seat:
    if fight.phase in (Phase.OPEN, Phase.CALLED_OFF):
        raise Refused("The fight has not begun." if fight.phase == Phase.OPEN else "The fight was called off.")
    if seat is None:
        raise Refused("A referee makes rulings, not moves.")
    if move.get("action") != engine.CONCEDE:
        if is_stale(fight, seat, seen):
            raise Stale("move")
        if fight.paused_by:
            raise Refused("The fight is paused.")
    return seat

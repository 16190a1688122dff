"""The one write path. Whoever posts, and however, it happens here, in one transaction."""

from accounts.models import Player
from fights.core.changes import Refused, locked_fight, take_state
from fights.models import Fight, Phase, Post, Seat
from rulesets import engine
from rulesets.dice import Dice
from rulesets.events import Event
from rulesets.ruleset import Json


class Stale(Refused):
    def __init__(self, what: str) -> None:
        super().__init__(f"The fight has moved on since you chose that {what}, so it was not made. Read what is new.")


def submit(
    *, fight_id: int, player: Player, seat: int | None, key: str, text: str, move: Json | None = None, seen: int = 0
) -> tuple[Post, bool]:
    """Returns the post, and whether it is new: a repeated `key` gets the post that it made before.

    `seen` is the fight's count of moves as the writer saw it. Raises `Refused`, or `Illegal` for the move.
    """
    with locked_fight(fight_id) as fight:
        if earlier := already_made(fight, player, key):
            return earlier, False
        speaker = speaker_for(fight, player, seat)
        post = Post(fight=fight, seat=speaker, author=player, key=key, text=text)
        if move is not None:
            _make_move(fight, post, speaker, move, seen)
        elif not text:
            raise Refused("Write something first.")
        return append(fight, post), True


def already_made(fight: Fight, player: Player, key: str) -> Post | None:
    return fight.posts.filter(author=player, key=key).first()


def speaker_for(fight: Fight, player: Player, number: int | None) -> Seat | None:
    """The player's own seat of that number. The referee speaks from none."""
    if number is None and player == fight.referee:
        return None
    for seat in fight.seats_of(player):
        if seat.number == number and seat.salt:
            return seat
    raise Refused("You have no such fighter in this fight.")


def append(fight: Fight, post: Post) -> Post:
    fight.check_writable()
    fight.last_number += 1
    fight.last_change += 1
    fight.dice_used += len(post.rolls)
    post.number, post.change = fight.last_number, fight.last_change
    post.standing, post.moves = fight.standing, fight.moves
    post.save()
    fight.seats.filter(player=post.author_id or 0, read_up_to=post.number - 1).update(read_up_to=post.number)
    return post


def is_stale(fight: Fight, seat: Seat, seen: int) -> bool:
    """Whether anything but a teammate's move came after the writer's `seen`."""
    if seen >= fight.moves:
        return seen > fight.moves
    teammates = [other for other in fight.cast if other.side == seat.side and other != seat]
    return fight.posts.filter(moves__gt=seen, move__isnull=False).exclude(seat__in=teammates).exists()


def _make_move(fight: Fight, post: Post, seat: Seat | None, move: Json, seen: int) -> None:
    if fight.phase in (Phase.OPEN, Phase.CALLED_OFF):
        raise Refused("The fight has not begun." if fight.phase == Phase.OPEN else "The fight was called off.")
    if seat is None:
        raise Refused("A referee makes rulings, not moves.")
    if move.get("action") != engine.CONCEDE:
        if is_stale(fight, seat, seen):
            raise Stale("move")
        if fight.paused_by:
            raise Refused("The fight is paused.")

    dice = fight.fair_dice()
    state, events = engine.advance(fight.rules, fight.current_state, seat.number, move, dice)
    record_move(fight, post, move, state, events, dice)


def record_move(fight: Fight, post: Post, move: Json, state: Json, events: list[Event], dice: Dice) -> None:
    """Gives the fight its new state, and the post all that led to it."""
    if fight.revision != fight.rules.revision:
        events.insert(0, Event("note", f"From this move on, the rules are at revision {fight.rules.revision}."))
    take_state(fight, state)
    fight.moves += 1
    post.move, post.rolls, post.events = move, dice.rolls, events
    post.state, post.revision = state, fight.revision
    post.teller = next((fight.cast[e.seat] for e in events if e.kind == "place" and e.seat is not None), None)

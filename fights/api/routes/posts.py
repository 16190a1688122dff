from ninja import Query, Router, Status

from fights.api import bodies, replies
from fights.api.errors import blaming
from fights.api.finding import own_fight, own_seat
from fights.api.replies import or_errors
from fights.api.showing import show_post
from fights.api.tokens import Call
from fights.core import posting
from fights.core.reading import with_seats
from fights.core.rolling import free_roll
from fights.prose import LATEST_MARKS, to_html
from rulesets.errors import Illegal
from rulesets.notation import totals
from rulesets.ruleset import Json
from runtime.limits import Limit

POSTS_A_PAGE = 100
SCRIPT_KEYS = ("by", "dice", "ruling")

router = Router(tags=["Posts"])


@router.get("/fights/{int:id}/posts", response=or_errors({200: replies.Posts}))
def list_posts(request: Call, id: int, after: Query[int] = 0) -> replies.Posts:
    """The posts whose numbers follow `after`, oldest first, 100 at a time."""
    fight = own_fight(request.auth, id)
    found = with_seats(fight, fight.posts.filter(number__gt=after).defer("state")[: POSTS_A_PAGE + 1])
    shown = [show_post(post, fight.names) for post in found[:POSTS_A_PAGE]]
    return replies.Posts(posts=shown, more=len(found) > POSTS_A_PAGE)


@router.post("/fights/{int:id}/posts", response=or_errors({200: replies.Post, 201: replies.Post}, 409))
def create_post(request: Call, id: int, body: bodies.NewPost) -> Status[replies.Post]:
    """Prose, a move, or both. It is safe to send again: a repeated `key` gets 200 and the post that it made.

    A secret move, or a judge's marks, comes back `sealed` until all are in. Another, with a new key, replaces it.
    """
    player, fight = request.auth, own_fight(request.auth, id)
    if earlier := posting.earlier_try(fight, player, body.key):
        return Status(200, show_post(earlier, fight.names))
    Limit.POSTS.spend(player.pk)
    seat = None if body.as_referee else own_seat(fight, player, body.seat)
    if body.move is not None:
        _check_envelope(body.move, body.seen)
    with blaming("text" if body.move is None else "move", fight.names):
        post, is_new = posting.submit(
            fight_id=id, player=player, seat=seat, key=body.key, text=body.text, move=body.move, seen=body.seen or 0
        )
    return Status(201 if is_new else 200, show_post(post, fight.names))


@router.post("/fights/{int:id}/rolls", response=or_errors({200: replies.Roll}))
def roll_for_the_story(request: Call, id: int, body: bodies.FreeRoll) -> replies.Roll:
    """Dice that change no number. They come from the fight's seed, and stay in the thread as a post."""
    player, fight = request.auth, own_fight(request.auth, id)
    if not posting.already_made(id, player, body.key):
        Limit.POSTS.spend(player.pk)
    seat = own_seat(fight, player, body.seat)
    with blaming("notation", fight.names):
        post = free_roll(fight_id=id, player=player, seat=seat, key=body.key, notation=body.notation, label=body.label)
    return replies.Roll(**dict(show_post(post, fight.names)), totals=totals(post.events))


@router.post("/preview", response=or_errors({200: replies.Preview}))
def preview(request: Call, body: bodies.Draft) -> replies.Preview:
    """Prose as the thread would show it."""
    return replies.Preview(html=to_html(body.text, marks=body.marks or LATEST_MARKS))


def _check_envelope(move: Json, seen: int | None) -> None:
    if seen is None:
        raise Illegal("A move needs the fight's `moves`, as you last saw it.", "seen")
    # A prompt that ends early leaves the rest unchecked, and in the record these keys would mean something.
    for key in SCRIPT_KEYS:
        if key in move:
            raise Illegal("This belongs in a script, not in a move.", f"move.{key}")

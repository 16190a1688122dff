"""What a take-back would undo: the last turn that still stands, and every ruling that was made after it."""

from fights.core.reading import with_seats
from fights.models import Fight, Post
from rulesets.ruleset import Json
from rulesets.rulings import is_a_turn


def undone_by_a_take_back(fight: Fight) -> list[Post]:
    """The turn comes first. Empty if there is none."""
    if not (turn := _last_turn(fight)):
        return []
    since = with_seats(fight, fight.posts.filter(number__gte=turn, move__isnull=False, undone_by=None))
    return [post for post in since if (post.move or {}).get("ruling") != "take_back"]


def state_taken_back_to(fight: Fight) -> Json | None:
    return fight.state_before(turn) if (turn := _last_turn(fight)) else None


def revealed_with_the_last_turn(fight: Fight) -> int:
    """How many moves were sealed along with it. They are taken back together, since each has been read."""
    return fight.posts.filter(number=_last_turn(fight) or 0).values_list("place_in_reveal", flat=True).first() or 0


def ruling_in(post: Post) -> str:
    wording = next(event.text for event in post.events if event.kind == "ruling")
    return f"the ruling in post {post.number} ({wording.removesuffix('.')})"


def _last_turn(fight: Fight) -> int | None:
    standing = fight.posts.filter(move__isnull=False, undone_by=None).order_by("-number")
    entries = standing.values_list("number", "move").iterator(chunk_size=20)
    return next((number for number, move in entries if is_a_turn(move or {})), None)

"""Reading the whole of a fight's log."""

from collections.abc import Iterable, Iterator

from fights.core.reading import with_seats
from fights.models import Fight, Post
from rulesets.events import Event

BATCH = 100
HIDDEN = "*The host has hidden this post’s words.*"


def batches(fight: Fight, *, without: Iterable[str] = ("state",)) -> Iterator[list[Post]]:
    """The posts that `fight` had when it was fetched, however many are made meanwhile, less some columns."""
    for first in range(1, fight.last_number + 1, BATCH):
        last = min(first + BATCH - 1, fight.last_number)
        yield with_seats(fight, fight.posts.filter(number__range=(first, last)).defer(*without))


def text_of(post: Post, *, story_only: bool) -> str:
    """Its prose, or a line that says where that went."""
    if story_only and (post.is_about_a_ruling or post.judge is not None):
        return ""
    return HIDDEN if post.is_hidden else post.text


def unfolded(events: Iterable[Event], depth: int = 0) -> Iterator[tuple[int, Event]]:
    """Every event in order, with how deep it was folded away."""
    for event in events:
        yield depth, event
        yield from unfolded(event.details, depth + 1)

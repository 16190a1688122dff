"""Fetching posts to show. Nothing here runs rules."""

from dataclasses import dataclass

from django.db.models import QuerySet

from fights.models import Fight, Phase, Post, Seat
from fights.models.posts import PostQuerySet
from rulesets.status import Standing

PAGE = 30


@dataclass
class Window:
    """The run of posts that a page opens with."""

    posts: list[Post]
    first: int
    last: int
    has_newer: bool
    is_retold: bool  # the fight is over, so the bar follows the reader rather than give the ending away
    standing: Standing | None  # for the bar to open with


def window(fight: Fight, *, around: int | None = None, before: int | None = None) -> Window:
    """The latest posts, unless those `before` a number are asked for, or the one to be `around` is older."""
    last = fight.last_number
    if before is not None:
        last = max(0, min(last, before - 1))
    elif around is not None and around <= last - PAGE:
        last = max(around, 1) + PAGE - 1
    first = max(1, last - PAGE + 1)
    posts = to_show(fight, fight.posts.filter(number__range=(first, last)))
    is_retold = fight.phase == Phase.OVER
    at_first = (posts and posts[0].standing_before) or fight.opening_standing
    return Window(posts, first, last, last < fight.last_number, is_retold, at_first if is_retold else fight.standing)


def to_show(fight: Fight, posts: PostQuerySet) -> list[Post]:
    return with_seats(fight, posts.with_standing_before().defer("state"))


def with_seats(fight: Fight, posts: QuerySet[Post]) -> list[Post]:
    """The posts with their seats taken from the fight's cast, which saves a query or a join for each."""
    seats = {seat.pk: seat for seat in fight.cast}
    found = list(posts.select_related("proposal"))
    for post in found:
        post.seat, post.teller = seats.get(post.seat_id or 0), seats.get(post.teller_id or 0)
    return found


def first_unread(fight: Fight, player: object) -> int | None:
    read = [seat.read_up_to for seat in fight.seats_of(player)]
    return max(read) + 1 if read and max(read) < fight.last_number else None


def mark_read(*, fight_id: int, player_id: int, number: int) -> None:
    seats = Seat.objects.filter(fight=fight_id, player=player_id, fight__last_number__gte=number)
    seats.filter(read_up_to__lt=number).update(read_up_to=number)

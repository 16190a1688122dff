"""The prose of a fight's best moment: the words that dealt its biggest blow, and those that told it."""

from dataclasses import dataclass

from fights.core.reading import with_seats
from fights.exports.recap.blows import MOST_POSTS_BACK, Blow
from fights.models import Fight, Post, Seat
from fights.prose import to_html
from rulesets.words import who


@dataclass
class Passage:
    number: int
    seat: Seat
    html: str
    credit: str


def passages_of(blow: Blow, fight: Fight) -> list[Passage]:
    turns = fight.posts.filter(number__lte=blow.number, move__isnull=False, undone_by=None).defer("state")
    latest_first = with_seats(fight, turns.order_by("-number")[:MOST_POSTS_BACK])
    landed = latest_first[0]
    dealt = next((post for post in latest_first if _is_aimed_at(post, fight.cast[blow.seat], fight)), landed)
    passages = []
    for post in dict.fromkeys((dealt, landed)):
        parts = (
            (post.seat, post.text, post.text_marks, post.text_credit),
            (post.teller, post.telling, post.telling_marks, post.telling_credit),
        )
        for seat, text, marks, credit in () if post.is_hidden or post.is_about_a_ruling else parts:
            if seat and (html := to_html(text, story_only=True, marks=marks)):
                passages.append(Passage(post.number, seat, html, credit))
    return passages


def _is_aimed_at(post: Post, target: Seat, fight: Fight) -> bool:
    is_named = len(fight.cast) == 2 or any(who(target.number) in event.text for event in post.events)
    return post.seat is not None and post.seat.side != target.side and is_named

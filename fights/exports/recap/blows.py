"""The biggest blow: the most that one move took from the meter that a fighter lives by, which is their first."""

from dataclasses import dataclass
from itertools import pairwise, takewhile

from fights.exports.recap.history import Moment
from fights.models import Fight, Post
from rulesets.events import Event
from rulesets.rulings import is_a_turn
from rulesets.status import Meter
from rulesets.words import figure, who

ATTEMPT = ("declare", "roll", "verdict")
MOST_POSTS_BACK = 40  # more than can pass between two turns of one fighter


@dataclass
class Blow:
    number: int
    seat: int
    before: Meter
    after: Meter

    @property
    def loss(self) -> float:
        return self.before.value - self.after.value

    def __str__(self) -> str:
        fall = f"from {figure(self.before.value)} to {figure(self.after.value)}"
        return f"{who(self.seat)} lost {figure(self.loss)} {self.after.label}, {fall}"


def biggest_blow(moments: list[Moment]) -> Blow | None:
    """Of equal blows, the last, when the most was at stake."""
    blows = [
        Blow(after.number, seat, before.meters[seat][0], meters[0])
        for before, after in _turns_that_stand(moments)
        for seat, meters in enumerate(after.meters)
        if meters
    ]
    return max((blow for blow in blows if blow.loss > 0), key=lambda blow: (blow.loss, blow.number), default=None)


def account_of(blow: Blow, fight: Fight, moments: list[Moment]) -> list[Event]:
    """The referee's lines for a blow.

    Where the defender answers a roll, a post begins with the damage and goes on to their own move, which is no part
    of the blow. Its rolls are then in the posts since their last turn.
    """
    numbers = [after.number for _, after in _turns_that_stand(moments) if after.number <= blow.number]
    post, *earlier = (
        fight.posts.filter(number__in=numbers[-MOST_POSTS_BACK:]).select_related("seat").order_by("-number")
    )
    answers = list(takewhile(lambda event: event.kind not in ("declare", "roll"), post.events))
    harm = [event for event in answers if event.kind in ("effect", "verdict")]
    if not any(event.seat == blow.seat for event in harm):
        return list(post.events)
    since = takewhile(lambda each: not _declares(each, _mover(post)), earlier)
    attempts = (event for each in reversed(list(since)) for event in each.events if event.kind in ATTEMPT)
    return [*(event for event in attempts if who(blow.seat) in event.text), *harm]


def _mover(post: Post) -> int | None:
    """A skip is made for the seat that it names."""
    return post.seat.number if post.seat else (post.move or {}).get("seat")


def _declares(post: Post, seat: int | None) -> bool:
    return any(event.kind == "declare" and event.seat == seat for event in post.events)


def _turns_that_stand(moments: list[Moment]) -> list[tuple[Moment, Moment]]:
    turns: list[tuple[Moment, Moment]] = []
    for before, after in pairwise(moments):
        if is_a_turn(after.move):
            turns.append((before, after))
        elif after.move["ruling"] == "take_back":
            turns.pop()
    return turns

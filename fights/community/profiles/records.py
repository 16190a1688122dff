"""Wins and losses, counted from how each fight ended for its seats."""

from dataclasses import dataclass

from django.db.models import Count, Q, QuerySet

from fights.models import Ending, Seat


@dataclass
class Record:
    won: int = 0
    lost: int = 0
    drawn: int = 0
    stopped: int = 0  # by anyone
    stopped_by_them: int = 0
    timed_out: int = 0


def record_of(seats: QuerySet[Seat]) -> Record:
    """A fight counts once, however many of its seats are among these."""
    ended = seats.filter(fight__is_sparring=False).exclude(ending="").order_by()
    against_themselves = seats.order_by().values("fight").alias(sides=Count("side", distinct=True)).filter(sides__gt=1)

    def count(*endings: Ending) -> Count:
        return Count("fight", distinct=True, filter=Q(ending__in=endings))

    counts = ended.exclude(fight__in=against_themselves).aggregate(
        won=count(Ending.WON),
        lost=count(Ending.LOST, Ending.TIMED_OUT),
        drawn=count(Ending.DRAWN),
        stopped=count(Ending.STOPPED, Ending.STOPPED_IT),
        stopped_by_them=count(Ending.STOPPED_IT),
        timed_out=count(Ending.TIMED_OUT),
    )
    return Record(**counts)

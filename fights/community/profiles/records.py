"""Wins and losses, counted from how each fight ended for its seats."""

from collections import defaultdict
from dataclasses import dataclass

from django.db.models import QuerySet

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
    sides: defaultdict[int, set[int]] = defaultdict(set)
    fights: defaultdict[str, set[int]] = defaultdict(set)
    for fight_id, side, ending in ended.values_list("fight", "side", "ending"):
        sides[fight_id].add(side)
        fights[ending].add(fight_id)
    against_themselves = {fight_id for fight_id, own in sides.items() if len(own) > 1}

    def count(*endings: Ending) -> int:
        return len(set().union(*(fights[ending] for ending in endings)) - against_themselves)

    return Record(
        won=count(Ending.WON),
        lost=count(Ending.LOST, Ending.TIMED_OUT),
        drawn=count(Ending.DRAWN),
        stopped=count(Ending.STOPPED, Ending.STOPPED_IT),
        stopped_by_them=count(Ending.STOPPED_IT),
        timed_out=count(Ending.TIMED_OUT),
    )

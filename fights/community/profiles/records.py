"""Wins and losses, counted from the move that ended each fight. Nothing is stored, so nothing can fall out of step."""

from collections import defaultdict
from dataclasses import dataclass

from django.db.models import F, QuerySet

from fights.models import Phase, Post, Seat
from rulesets.events import Event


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
    seats = seats.filter(fight__phase=Phase.OVER, fight__is_sparring=False)
    sides: defaultdict[int, dict[int, int]] = defaultdict(dict)  # by fight, and then by seat
    for fight_id, number, side in seats.values_list("fight", "number", "side"):
        sides[fight_id][number] = side

    record = Record()
    endings = Post.objects.filter(fight__in=seats.values("fight"), moves=F("fight__moves"), move__isnull=False)
    for fight_id, move, events, standing in endings.order_by().values_list("fight", "move", "events", "standing"):
        assert move
        own, ruling, winners = sides[fight_id], move.get("ruling"), standing.result.winners
        if len(set(own.values())) != 1:
            continue  # nobody wins against themselves
        if ruling == "stop":
            record.stopped += 1
            record.stopped_by_them += _is_put_down_to(own, events)
        elif not winners:
            record.drawn += 1
        elif own.keys() & winners:
            record.won += 1
        else:
            record.lost += 1
            record.timed_out += ruling == "award" and _is_put_down_to(own, events)
    return record


def _is_put_down_to(seats: dict[int, int], events: list[Event]) -> bool:
    """A ruling's grounds name the seat that stopped the fight, or those that ran out of time."""
    return any(event.kind == "note" and event.seat in seats for event in events)

"""The little that a recap needs of each move."""

from dataclasses import dataclass

from fights.exports.log import unfolded
from fights.models import Fight
from rulesets.events import Arithmetic, Event
from rulesets.ruleset import Json
from rulesets.status import Meter, Standing


@dataclass(slots=True)
class Moment:
    """The start, which has number 0 and no move, or a post with a move or a ruling."""

    number: int
    move: Json
    meters: list[list[Meter]]  # for each seat, afterwards
    throws: list[tuple[int, Arithmetic]]  # with the seat that made each


def history(fight: Fight) -> list[Moment]:
    assert fight.opening_standing
    moves = fight.posts.filter(move__isnull=False).values_list("number", "move", "standing", "events")
    start = _moment(0, None, fight.opening_standing, fight.opening_events)
    return [start, *(_moment(*columns) for columns in moves.iterator(chunk_size=200))]


def _moment(number: int, move: Json | None, standing: Standing, events: list[Event]) -> Moment:
    throws = [(event.seat, event.dice) for _, event in unfolded(events) if event.dice and event.seat is not None]
    return Moment(number, move or {}, [status.meters for status in standing.fighters], throws)

"""Loading a fight with its seats, as every request about one does."""

from django.db import connection

from fights.models import Fight, Seat
from runtime.rows import is_an_id, rows


def load_fight(fight_id: int, *, lock: bool = False) -> Fight:
    """Raises `Fight.DoesNotExist`. A seat's player is loaded only if it is asked for."""
    # A plain FOR UPDATE would hold up the commit of a new row that points here, such as a draft, and can deadlock.
    locking = "FOR NO KEY UPDATE" if lock and connection.features.has_select_for_update else ""
    found = rows(Fight, f"id = %s {locking}", fight_id) if is_an_id(fight_id) else []
    if not found:
        raise Fight.DoesNotExist
    [fight] = found
    fight.cast = rows(Seat, "fight_id = %s ORDER BY number", fight_id)
    for seat in fight.cast:
        seat.fight = fight
    return fight

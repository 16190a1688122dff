"""Terms that say who may find a row, so that the index itself passes over other people's private fights.

They only narrow the candidates. What a reader is shown is decided in `results`.
"""

from accounts.models import Player
from fights.community.lobby.mature import has_opted_in
from fights.models import Fight

ANYONE, ADULTS = "for:anyone", "for:adults"


def of_fight(fight: Fight) -> list[str]:
    people = {fight.referee_id, *(seat.player_id for seat in fight.cast), *(judge.player_id for judge in fight.panel)}
    public = [ADULTS if fight.is_mature else ANYONE] if fight.is_listed else []
    return [*public, *(f"for:{each}" for each in sorted(filter(None, people)))]


def of_searcher(reader: object) -> list[str]:
    own = [f"for:{reader.pk}"] if isinstance(reader, Player) else []
    return [ANYONE, *own, *([ADULTS] if has_opted_in(reader) else [])]

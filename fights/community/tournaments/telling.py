"""A tournament's own notices. Those of a place in a fight come from the fight."""

from collections.abc import Iterable

from accounts.links import new_secret
from accounts.models import Player
from fights.community.notices.models import Kind
from fights.community.notices.telling import notify
from fights.community.tournaments.models import Entry, Tournament


def tell(tournament: Tournament, players: Iterable[Player | None], news: str, *, once: str = "") -> None:
    notify(
        players=set(players),
        fight=None,
        kind=Kind.RESULT,
        text=f"{tournament}: {news}",
        path=tournament.get_absolute_url(),
        once=f"tournament {tournament.pk} {once or new_secret()}",
    )


def players_of(entries: Iterable[Entry | None]) -> list[Player | None]:
    return [entry.player for entry in entries if entry and not entry.left]

"""A tournament's own notices. Those of a place in a fight come from the fight."""

from collections.abc import Iterable

from django.db.models import Q, QuerySet

from accounts.links import new_secret
from accounts.models import Player
from fights.community.notices.models import Kind, Notice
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


def notices_of(tournament: Tournament) -> QuerySet[Notice]:
    told = Q(player__in=tournament.entries.values("player")) | Q(player=tournament.organiser_id)
    return Notice.objects.filter(told, path=tournament.get_absolute_url())


def players_of(entries: Iterable[Entry | None]) -> list[Player | None]:
    return [entry.player for entry in entries if entry and not entry.left]

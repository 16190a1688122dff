"""Who may see a fight. To anyone else it does not exist, so every refusal is a 404."""

from contextlib import suppress

from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from accounts.guests import player_or_404
from accounts.models import Player
from fights.core.loading import load_fight
from fights.models import Fight


def played_fight(request: HttpRequest, fight_id: int) -> tuple[Fight, Player]:
    player = player_or_404(request)
    with suppress(Fight.DoesNotExist):
        if (fight := load_fight(fight_id)).admits(player):
            return fight, player
    raise Http404


def fights_of(player: Player) -> QuerySet[Fight]:
    """Those that they play in or referee, oldest first."""
    return Fight.objects.filter(Q(pk__in=player.seats.values("fight")) | Q(referee=player)).order_by("pk")


def watched_fight(secret: str) -> Fight:
    return get_object_or_404(Fight, watch_secret=secret)


def thread_address(request: HttpRequest, fight: Fight) -> str:
    """The way back to the thread for this reader: the address that they came in by."""
    is_spectator = request.resolver_match and "secret" in request.resolver_match.kwargs
    return fight.watch_path if is_spectator else fight.get_absolute_url()

"""Who may see a fight. To anyone else it does not exist, so every refusal is a 404."""

from contextlib import suppress

from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from accounts.guests import player_or_404
from accounts.models import Player
from fights.core.loading import load_fight
from fights.models import Fight, Judge, Seat
from runtime.requests import came_by_a_secret_link


def played_fight(request: HttpRequest, fight_id: int) -> tuple[Fight, Player]:
    player = player_or_404(request)
    with suppress(Fight.DoesNotExist):
        if (fight := load_fight(fight_id)).admits(player):
            return fight, player
    raise Http404


def fight_to_run(request: HttpRequest, fight_id: int) -> tuple[Fight, Player]:
    """For what is not a judge's to do."""
    fight, player = played_fight(request, fight_id)
    if not fight.is_run_by(player):
        raise Http404
    return fight, player


def involving(player: Player | int) -> Q:
    """The fights that they play in, referee or judge."""
    seats, judging = (model.objects.filter(player=player).values("fight") for model in (Seat, Judge))
    return Q(pk__in=seats) | Q(pk__in=judging) | Q(referee=player)


def naming(player: Player) -> Q:
    """Those that ask for them by name: a challenge to them, or a referee's fight that keeps them a place."""
    return Q(challenged=player) | Q(pk__in=Seat.objects.filter(invited=player).values("fight"))


def owed_by(player: Player) -> Q:
    """Those that wait for a post of theirs."""
    seats, judging = (rows.filter(owes=True).values("fight") for rows in (player.seats, player.judging))
    return Q(pk__in=seats) | Q(pk__in=judging)


def fights_of(player: Player) -> QuerySet[Fight]:
    """Oldest first."""
    return Fight.objects.filter(involving(player)).order_by("pk")


def fights_run_by(player: Player) -> QuerySet[Fight]:
    """Without those that they only judge."""
    return Fight.objects.filter(Q(pk__in=player.seats.values("fight")) | Q(referee=player))


def fight_to_read(request: HttpRequest, fight_id: int, secret: str) -> Fight:
    """At a spectator's address, which has a `secret`, or else at a player's."""
    return get_object_or_404(Fight, watch_secret=secret) if secret else played_fight(request, fight_id)[0]


def thread_address(request: HttpRequest, fight: Fight) -> str:
    """The way back to the thread for this reader: the address that they came in by."""
    return fight.watch_path if came_by_a_secret_link(request) else fight.get_absolute_url()

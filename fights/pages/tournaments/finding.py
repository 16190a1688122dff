"""The tournament that an address names. To anyone who may not see it, it does not exist."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render

from accounts.guests import player_or_404
from accounts.models import SiteSettings
from fights.community.tournaments import access
from fights.community.tournaments.board import Board
from fights.community.tournaments.models import Tournament
from fights.community.tournaments.results import FOLLOWER
from runtime.requests import Request, came_by_a_secret_link

View = Callable[..., HttpResponse]


def for_readers(view: View) -> View:
    """Hands `view` the board, whether it was asked for by its id or by its link."""

    @wraps(view)
    def guarded(request: Request, tournament_id: int = 0, secret: str = "") -> HttpResponse:
        FOLLOWER.catch_up()  # so that whoever has just won sees it
        if secret:
            tournament = get_object_or_404(Tournament, secret=secret)
        else:
            tournament = get_object_or_404(access.open_to(request.user), pk=tournament_id)
        return notice_before(request, tournament) or view(request, Board(tournament))

    return guarded


def for_its_organiser(view: View) -> View:
    @wraps(view)
    def guarded(request: Request, tournament_id: int, **rest: Any) -> HttpResponse:
        FOLLOWER.catch_up()
        tournament = get_object_or_404(access.open_to(player_or_404(request)), pk=tournament_id)
        if not access.can_run(tournament, request.user):
            raise Http404
        return view(request, Board(tournament), **rest)

    return guarded


def notice_before(request: Request, tournament: Tournament) -> HttpResponse | None:
    if not access.needs_adults_notice(tournament, request.user):
        return None
    if not SiteSettings.current().allows_mature:
        return render(request, "lobby/mature_is_off.html", status=404)
    return render(request, "tournaments/adults_only.html", {"content_note": tournament.content_note})


def bracket_address(request: Request, tournament: Tournament) -> str:
    """The way back for this reader: the address that they came in by."""
    return tournament.invite_path if came_by_a_secret_link(request) else tournament.get_absolute_url()

"""The list of tournaments, and one tournament's bracket."""

from functools import partial
from typing import Any

from django.core.paginator import Paginator
from django.db.models import Case, Count, OuterRef, QuerySet, Subquery, When
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.links import public_link
from fights.community.lobby.mature import mature_context
from fights.community.moderation.views import report_tournament
from fights.community.tournaments import access, entering, seeding
from fights.community.tournaments.bbcode import write_bracket
from fights.community.tournaments.board import Board
from fights.community.tournaments.display import Display
from fights.community.tournaments.models import Entry, Seeding, Tournament
from fights.community.tournaments.organising import SEAT_NAMES, can_be_corrected
from fights.core.changes import Refused
from fights.core.numbers import whole_number
from fights.models import Phase
from fights.pages.tournaments.finding import bracket_address, for_readers
from runtime.requests import Request, came_by_a_secret_link

A_PAGE = 20


@require_safe
def tournaments(request: Request) -> HttpResponse:
    is_own = "yours" in request.GET
    found = access.tournaments_of(request.user) if is_own else access.listed_for(request.user)
    shown = _for_a_list(found if is_own else found.exclude(phase=Phase.CALLED_OFF))
    context = {
        "page": Paginator(shown, A_PAGE).get_page(request.GET.get("page")),
        "is_own": is_own,
        "has_own": access.tournaments_of(request.user).exists(),
        **mature_context(request.user),
    }
    return render(request, "tournaments/list.html", context)


@require_safe
@for_readers
def bracket(request: Request, board: Board) -> HttpResponse:
    tournament, reader = board.tournament, request.user
    context = {
        "tournament": tournament,
        "display": Display(board, reader, whole_number(request.GET.get("read"))),
        "here": bracket_address(request, tournament),
        "names": SEAT_NAMES,
        "can_run": access.can_run(tournament, reader) and can_be_corrected(tournament),
        "is_judge": tournament.panel_size and tournament.panellists.filter(player=reader.pk or 0).exists(),
    }
    if tournament.size and tournament.seeding != Seeding.HAND:
        context["salt"] = seeding.salt_of([entry for entry in board.entries.values() if not entry.is_reserve])
    try:
        entering.check_may_enter(board, reader, has_link=came_by_a_secret_link(request))
    except Refused as refusal:
        context["closed"] = refusal
    return render(request, "tournaments/bracket.html", context)


@require_safe
@for_readers
def share(request: Request, board: Board) -> HttpResponse:
    """It is written for a stranger, since that is who will read it."""
    tournament, link = board.tournament, partial(public_link, request)
    versions = {"The bracket": None, "With its results hidden": 0} if tournament.size else {"The entrants": None}
    clippings = [
        {"label": label, "text": write_bracket(Display(board, read=read), link)} for label, read in versions.items()
    ]
    context = {
        "tournament": tournament,
        "here": bracket_address(request, tournament),
        "sections": {"BBCode": clippings},
    }
    return render(request, "tournaments/share.html", context)


@for_readers
def report(request: Request, board: Board) -> HttpResponse:
    return report_tournament(request, board, back=bracket_address(request, board.tournament))


def _for_a_list(found: QuerySet[Tournament]) -> QuerySet[Any]:
    entered = Entry.objects.filter(tournament=OuterRef("pk"), left="").order_by().values("tournament")
    order = Case(When(phase=Phase.OPEN, then=0), When(phase=Phase.LIVE, then=1), default=2)
    counted = found.annotate(entered=Subquery(entered.annotate(count=Count("pk")).values("count")))
    return counted.defer("scene", "options", "house_rules").order_by(order, "-pk")

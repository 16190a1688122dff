"""The lists that hosts and moderators work through, and the page of each case."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from accounts.guests import player_or_404
from accounts.names import plain
from fights.community.moderation.cases.base import Case
from fights.community.moderation.cases.players import PlayerCase
from fights.community.moderation.cases.reported import HiddenPostCase, HiddenWordsCase, ReportCase
from fights.community.moderation.cases.rulebooks import RulebookCase
from fights.community.moderation.models import Decision, Outcome, Report
from fights.community.moderation.staff import for_staff, not_about
from fights.community.notices.models import Channel, Destination

A_PAGE = 30
PLAYER_FILTERS = {"staff": Q(is_staff=True), "banned": Q(ban__isnull=False)}


@for_staff()
def case(request: HttpRequest, kind: type[Case[Any]], case_id: int) -> HttpResponse:
    if not (row := kind.open_to(player_or_404(request)).filter(pk=case_id).first()):
        messages.warning(request, "That is no longer here, or is not for you to decide.")
        return redirect(kind.list_page)
    if isinstance(row, Report) and row.version:  # a rulebook's page has all its reports
        return redirect("rulebook_case", row.version.rulebook_id)
    found, decision = kind(row), request.POST.get("do", "")
    if request.method == "POST" and found.carry_out(request, decision):
        return redirect(request.path if found.stays_after(decision) else kind.list_page)
    return render(request, kind.template, {"case": row, "list_page": kind.list_page, **found.details()})


@for_staff()
@require_safe
def reports(request: HttpRequest) -> HttpResponse:
    outcome = asked if (asked := request.GET.get("outcome", "")) in Outcome.values else Outcome.OPEN
    listed = _page_of(request, ReportCase, Q(outcome=outcome))
    return render(request, "staff/reports.html", listed | {"outcomes": Outcome.choices, "outcome": outcome})


@for_staff()
@require_safe
def hidden_posts(request: HttpRequest) -> HttpResponse:
    return render(request, "staff/hidden.html", _page_of(request, HiddenPostCase, Q()))


@for_staff()
@require_safe
def hidden_words(request: HttpRequest) -> HttpResponse:
    listed = _page_of(request, HiddenWordsCase, Q(placeholder__icontains=_query(request)))
    return render(request, "staff/hidden.html", listed | {"are_words": True})


@for_staff()
@require_safe
def players(request: HttpRequest) -> HttpResponse:
    query, shown = _query(request), request.GET.get("show", "")
    pinging = Destination.objects.filter(channel=Channel.PING, discord_id=query).values("player")  # by a pasted ID
    is_called = Q(plain_name__contains=plain(query)) | Q(username__iexact=query) | Q(pk__in=pinging) if query else Q()
    listed = _page_of(request, PlayerCase, is_called & PLAYER_FILTERS.get(shown, Q()))
    return render(request, "staff/players.html", listed | {"shown": shown})


@for_staff()
@require_safe
def rulebooks(request: HttpRequest) -> HttpResponse:
    return render(request, "staff/rulebooks.html", _page_of(request, RulebookCase, Q(name__icontains=_query(request))))


@for_staff()
@require_safe
def log(request: HttpRequest) -> HttpResponse:
    decisions = not_about(player_or_404(request), Decision.objects.select_related("maker", "player"), "player")
    return render(request, "staff/log.html", {"page": _paged(request, decisions)})


def _query(request: HttpRequest) -> str:
    return request.GET.get("q", "").replace("\0", "").strip()[:200]


def _page_of(request: HttpRequest, kind: type[Case[Any]], wanted: Q) -> dict[str, Any]:
    page = _paged(request, kind.open_to(player_or_404(request)).filter(wanted).select_related(*kind.listed_with))
    return {"page": page, "cases": [kind(row) for row in page]}


def _paged(request: HttpRequest, rows: QuerySet[Any]) -> Any:
    return Paginator(rows.order_by("-pk"), A_PAGE).get_page(request.GET.get("page"))

"""The seasons and their standings, for anyone. Then the host's page of one."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from accounts.guests import player_or_404
from accounts.models import Player
from fights.community.moderation.staff import HOSTING, for_staff, log
from fights.community.seasons import ladder
from fights.community.seasons.forms import SeasonForm
from fights.community.seasons.models import Competitor, Result, Season
from fights.community.seasons.results import FOLLOWER, set_void
from fights.core.admission import kept_from
from fights.core.numbers import whole_number

A_PAGE = 50
OWN_RESULTS = 20


@require_safe
def seasons(request: HttpRequest) -> HttpResponse:
    found = Season.objects.order_by("-ends_on", "-pk")
    return render(request, "seasons/list.html", {"page": _paged(request, found)})


@require_safe
def standings(request: HttpRequest, season_id: int) -> HttpResponse:
    FOLLOWER.catch_up()  # so that whoever has just won sees it
    season, reader = get_object_or_404(Season, pk=season_id), request.user
    table = season.competitors.exclude(mu=None).select_related("player")
    context: dict[str, Any] = {"season": season, "page": _paged(request, table), "ladder": ladder}
    if isinstance(reader, Player):
        context["unnamed"] = set(kept_from(reader))
        if own := season.competitors.filter(player=reader).first():
            context |= {"own": own, "results": _results(season, own)[:OWN_RESULTS]}
    return render(request, "seasons/standings.html", context)


@for_staff(HOSTING)
def edit(request: HttpRequest, season_id: int = 0) -> HttpResponse:
    """Of a finished season, only the results can be changed."""
    host, season = player_or_404(request), get_object_or_404(Season, pk=season_id) if season_id else None
    is_finished = season is not None and season.has_ended
    form = SeasonForm(host, request.POST or None, instance=Season.objects.filter(pk=season_id).first())
    if season and "delete" in request.POST and not season.results.exists():
        log(host, "Deleted.", subject=f"Season {season.pk}")
        season.delete()
        return redirect("seasons")
    if not is_finished and "delete" not in request.POST and form.is_valid():
        saved = form.save()
        log(host, "Changed." if season else "Opened.", subject=f"Season {saved.pk}")
        return redirect(saved)
    context: dict[str, Any] = {"season": season, "form": None if is_finished else form}
    if season:
        only = season.competitors.filter(pk=whole_number(request.GET.get("of")) or 0).first()
        context |= {"only": only, "page": _paged(request, _results(season, only))}
    return render(request, "seasons/edit.html", context)


@for_staff(HOSTING)
@require_POST
def void(request: HttpRequest, season_id: int) -> HttpResponse:
    season, is_void = get_object_or_404(Season, pk=season_id), "void" in request.POST
    result_id = whole_number(request.POST.get("void") or request.POST.get("restore")) or 0
    if result := season.results.filter(pk=result_id, is_void=not is_void).first():
        done = f"{result} is {'void' if is_void else 'restored'}, and the table has been worked out again."
        with transaction.atomic():
            set_void(result=result, is_void=is_void)
            log(player_or_404(request), done, subject=f"Season {season.pk}")
        messages.success(request, done)
    return redirect(f"{request.path.removesuffix('void/')}?{request.GET.urlencode()}")


def _results(season: Season, competitor: Competitor | None) -> QuerySet[Result]:
    found = season.results.filter(Q(winner=competitor) | Q(loser=competitor) if competitor else Q())
    return found.select_related("winner__player", "loser__player").order_by("-pk")


def _paged(request: HttpRequest, rows: QuerySet[Any]) -> Any:
    return Paginator(rows, A_PAGE).get_page(request.GET.get("page"))

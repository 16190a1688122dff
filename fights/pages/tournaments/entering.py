"""Entering a tournament, withdrawing from it, and judging it."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from accounts.forms import NewcomerForm
from accounts.guests import player_or_404, recognise_retry
from characters.detour import builder_path
from characters.liveforms import is_submitted
from characters.roster import candidates
from fights.community.tournaments import access, entering
from fights.community.tournaments.board import Board
from fights.community.tournaments.models import Tournament
from fights.community.tournaments.organising import SEAT_NAMES
from fights.core.changes import Refused
from fights.models import Phase
from fights.pages.entry import EntryForm, posted_salt
from fights.pages.tournaments.finding import bracket_address, for_readers, notice_before
from rulesets.errors import Illegal
from runtime.requests import Request, came_by_a_secret_link


@for_readers
def enter(request: Request, board: Board) -> HttpResponse:
    tournament = board.tournament
    here = bracket_address(request, tournament)
    recognise_retry(request)
    if board.entry_of(request.user):
        return redirect(here)
    try:
        entering.check_may_enter(board, request.user, has_link=came_by_a_secret_link(request))
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect(here)
    rules, form = tournament.rules, EntryForm(request, request.POST or None)
    form.offer(candidates(request.user, rules, tournament.options, seat=0), {entry.name for entry in board.entrants})
    if is_submitted(request) and form.is_valid():
        try:
            entering.enter(
                tournament_id=tournament.pk,
                character=form.character(),
                salt=posted_salt(request.POST),
                has_link=came_by_a_secret_link(request),
                as_reserve="as_reserve" in request.POST,
            )
        except (Refused, Illegal) as refusal:
            messages.error(request, str(refusal))
        return redirect(here)
    context = {"tournament": tournament, "here": here, "form": form, "ruleset": rules, "names": SEAT_NAMES}
    context |= {"builder_path": builder_path(request, rules, tournament.options), "submitted": is_submitted(request)}
    return render(request, "tournaments/enter.html", context | {"as_reserve": tournament.phase == Phase.LIVE})


@require_POST
def withdraw(request: Request, tournament_id: int) -> HttpResponse:
    player = player_or_404(request)
    tournament = get_object_or_404(access.open_to(player), pk=tournament_id)
    try:
        if "as_judge" in request.POST:
            entering.stop_judging(tournament_id=tournament.pk, player=player)
            messages.success(request, "You will be given no more of its fights to judge.")
        else:
            entering.withdraw(tournament_id=tournament.pk, player=player)
            messages.success(request, "You have withdrawn.")
    except Refused as refusal:
        messages.error(request, str(refusal))
    return redirect(tournament if access.open_to(player).contains(tournament) else "tournaments")


def judge(request: Request, secret: str) -> HttpResponse:
    tournament = get_object_or_404(Tournament, judge_secret=secret)
    recognise_retry(request)
    if tournament.panellists.filter(player=request.user.pk or 0).exists():
        return redirect(tournament)
    if notice := notice_before(request, tournament):
        return notice
    form = NewcomerForm(request, request.POST if request.method == "POST" else None)
    try:
        entering.check_may_judge(tournament, request.user)
        if form.is_valid():
            entering.join_as_judge(tournament_id=tournament.pk, player=form.player())
            return redirect(tournament)
    except Refused as refusal:
        return render(request, "tournaments/judge.html", {"refusal": refusal}, status=404)
    return render(request, "tournaments/judge.html", {"tournament": tournament, "form": form})

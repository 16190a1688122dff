"""Offering to fight again, and accepting."""

from django import forms
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from fights.community.profiles import chapters
from fights.core import rematches
from fights.core.access import fight_to_run
from fights.core.changes import Refused
from fights.pages.entry import posted_salt
from fights.pages.replies import back_to, refusals_shown
from runtime.requests import Request


class LaterForm(forms.Form):
    hours = forms.IntegerField(min_value=0, max_value=10_000)


@require_POST
@refusals_shown
def rematch(request: Request, fight_id: int) -> HttpResponse:
    return _offer(request, fight_id, is_sequel=False)


@require_POST
@refusals_shown
def continue_story(request: Request, fight_id: int) -> HttpResponse:
    return _offer(request, fight_id, is_sequel=True)


@require_POST
@refusals_shown
def accept(request: Request, fight_id: int) -> HttpResponse:
    fight, player = fight_to_run(request, fight_id)
    rematches.accept(
        fight_id=fight.pk, player=player, salt=posted_salt(request.POST), is_ranked="is_ranked" in request.POST
    )
    return back_to(request, fight.pk)


@transaction.atomic
def _offer(request: Request, fight_id: int, *, is_sequel: bool) -> HttpResponse:
    fight, player = fight_to_run(request, fight_id)
    later = LaterForm(request.POST)
    if "hours" in request.POST and not later.is_valid():
        raise Refused("Say how many hours later, as a whole number from 0 to 10,000.")
    offered = rematches.rematch(
        fight_id=fight.pk,
        player=player,
        is_sequel=is_sequel,
        hours=later.cleaned_data["hours"] if later.is_valid() else None,
        edits=request.POST.get("edits", ""),
        salt=posted_salt(request.POST),
        is_ranked="is_ranked" in request.POST,
    )
    if is_sequel:
        chapters.link(fight_id=fight.pk, other_id=offered.pk, player=player)
    return redirect(offered)

"""The judges' link, and stepping down. A judge gives marks in the composer."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from accounts.forms import NewcomerForm
from accounts.guests import recognise_retry
from fights.community.lobby.mature import notice_before
from fights.core import judges
from fights.core.access import played_fight
from fights.models import Fight
from fights.pages.invite import refusals_explained
from runtime.requests import Request


@refusals_explained
def invite(request: Request, secret: str) -> HttpResponse:
    fight = get_object_or_404(Fight, judge_secret=secret)
    recognise_retry(request)
    if fight.judge_of(request.user):
        return redirect(fight)
    judges.check_may_judge(fight, request.user)
    if notice := notice_before(request, fight):
        return notice
    form = NewcomerForm(request, request.POST if request.method == "POST" else None)
    if form.is_valid():
        return redirect(judges.join_as_judge(fight_id=fight.pk, player=form.player()))
    return render(request, "challenge/judge.html", {"fight": fight, "names": fight.names, "form": form})


@require_POST
def step_down(request: Request, fight_id: int) -> HttpResponse:
    fight, player = played_fight(request, fight_id)
    if not fight.judge_of(player) or fight.has_ended:
        return redirect(fight)
    judges.step_down(fight_id=fight.pk, player=player)
    messages.success(request, f"You are no longer a judge of “{fight}”.")
    return redirect("home")

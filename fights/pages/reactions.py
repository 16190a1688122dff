"""Reacting to a post, for a page that has no socket, or a reader who has yet to give a name."""

from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render

from fights.community.audience import reactions
from fights.community.audience.changes import UNWELCOME
from fights.community.audience.forms import ReactionForm
from fights.core.access import thread_address
from fights.models import Fight
from fights.pages.readers import for_the_audience
from fights.pages.replies import refusal
from runtime.limits import Limit
from runtime.requests import Request


@for_the_audience
def react(request: Request, fight: Fight, number: int) -> HttpResponse:
    if not 1 <= number <= fight.last_number:
        raise Http404
    form, back = ReactionForm(request, request.POST or None), f"{thread_address(request, fight)}?post={number}"
    if form.is_valid():
        player, (way, feeling) = form.player(), form.cleaned_data["choice"].split()
        Limit.REACTIONS.spend(player.pk)
        if not reactions.react(fight.pk, {reactions.Choice(player.pk, number, feeling): way == "on"}):
            return HttpResponse(status=204) if request.htmx else redirect(f"{back}#post-{number}")
        form.add_error(None, UNWELCOME)
    if request.htmx:
        return refusal(form)
    shown = reactions.shown_to(request.user, fight, number, number).get(number, reactions.Shown({}))
    context = {"fight": fight, "number": number, "back": back, "form": form, "shown": shown}
    return render(request, "audience/react.html", context)

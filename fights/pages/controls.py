"""What a player can do to a fight, besides posting in it."""

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from fights.community.notices.triggers import tell_of_wish_to_list
from fights.core import challenges, listing, rematches
from fights.core.access import played_fight
from fights.core.changes import Refused
from fights.pages.entry import posted_salt
from fights.pages.replies import back_to, refusals_shown
from runtime.requests import Request


class LaterForm(forms.Form):
    hours = forms.IntegerField(min_value=0, max_value=10_000)


@require_POST
@refusals_shown
def call_off(request: Request, fight_id: int) -> HttpResponse:
    fight, player = played_fight(request, fight_id)
    challenges.call_off(fight_id=fight.pk, player=player)
    return back_to(request, fight.pk)


@require_POST
@refusals_shown
def share(request: Request, fight_id: int) -> HttpResponse:
    """Who else may see the fight: the lobby, the public list, or those with its spectator link."""
    fight, player = played_fight(request, fight_id)
    if "lobby" in request.POST:
        challenges.set_in_lobby(fight_id=fight.pk, player=player, shown=request.POST["lobby"] == "show")
    elif request.POST.get("listing") == "agree":
        tell_of_wish_to_list(listing.set_consent(fight_id=fight.pk, player=player, agrees=True), player)
    elif "listing" in request.POST:
        listing.set_consent(fight_id=fight.pk, player=player, agrees=False)
    else:
        challenges.set_watch_link(fight_id=fight.pk, shared="revoke" not in request.POST)
    return back_to(request, fight.pk)


@require_POST
@refusals_shown
def rematch(request: Request, fight_id: int) -> HttpResponse:
    fight, player = played_fight(request, fight_id)
    later = LaterForm(request.POST)
    if "hours" in request.POST and not later.is_valid():
        raise Refused("Say how many hours later, as a whole number from 0 to 10,000.")
    hours = later.cleaned_data["hours"] if later.is_valid() else None
    return redirect(rematches.rematch(fight_id=fight.pk, player=player, hours=hours, salt=posted_salt(request.POST)))


@require_POST
@refusals_shown
def accept(request: Request, fight_id: int) -> HttpResponse:
    fight, player = played_fight(request, fight_id)
    rematches.accept(fight_id=fight.pk, player=player, salt=posted_salt(request.POST))
    return back_to(request, fight.pk)

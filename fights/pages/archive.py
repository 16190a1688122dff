"""The fights that a player has put away. Nobody else is told, and the record still counts them."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from accounts.guests import player_or_404
from fights.community.lobby.paging import page_of
from fights.core.access import fights_of, played_fight
from runtime.requests import Request


@login_required
@require_safe
def archived(request: Request) -> HttpResponse:
    player = player_or_404(request)
    fights = fights_of(player).filter(pk__in=player.archived.values("fight")).order_by("-updated_at")
    return render(request, "home/archive.html", {"page": page_of(request, fights)})


@require_POST
def archive(request: Request, fight_id: int) -> HttpResponse:
    fight, player = played_fight(request, fight_id)
    if "bring_back" in request.POST:
        player.archived.filter(fight=fight).delete()
        return redirect("archived")
    player.archived.get_or_create(fight=fight)
    still_shown = "" if fight.has_ended else " It still shows here whenever it waits on you."
    messages.success(request, f"“{fight}” is in your archive.{still_shown}")
    return redirect("home")

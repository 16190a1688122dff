"""A challenge by name, as its receiver meets it."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST, require_safe

from accounts.guests import player_or_404
from fights.community.notices.triggers import retire_challenge
from fights.core import challenges
from fights.core.changes import Refused
from fights.models import Fight, Phase


@require_safe
def received(request: HttpRequest, challenge_id: int) -> HttpResponse:
    """Where the notice leads, since no notice may hold an invite's secret."""
    fight = get_object_or_404(Fight, pk=challenge_id, challenged=player_or_404(request))
    retire_challenge(fight)
    if fight.phase == Phase.OPEN or fight.admits(request.user):
        return redirect(fight.invite_path)
    messages.info(request, "You declined that challenge." if fight.is_declined else challenges.why_too_late(fight))
    return redirect("home")


@require_POST
def decline(request: HttpRequest, challenge_id: int) -> HttpResponse:
    player = player_or_404(request)
    fight = get_object_or_404(Fight, pk=challenge_id, challenged=player)
    try:
        challenges.decline(fight_id=fight.pk, player=player)
    except Refused as refusal:
        messages.error(request, str(refusal))
    else:
        messages.success(request, "You declined the challenge.")
    return redirect("home")

"""A challenge by name, as its receiver meets it."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST, require_safe

from accounts.guests import player_or_404
from fights.community.notices.triggers import retire_challenge, tell_of_place_declined
from fights.core import challenges
from fights.core.access import naming
from fights.core.changes import Refused
from fights.models import Fight, Phase


@require_safe
def received(request: HttpRequest, challenge_id: int) -> HttpResponse:
    """Where the notice leads, since no notice may hold an invite's secret."""
    player = player_or_404(request)
    fight = get_object_or_404(Fight, naming(player), pk=challenge_id)
    retire_challenge(fight, [player.pk])
    if fight.phase == Phase.OPEN or fight.admits(request.user):
        return redirect(fight.invite_path)
    messages.info(request, "You declined that challenge." if fight.is_declined else challenges.why_too_late(fight))
    return redirect("home")


@require_POST
def decline(request: HttpRequest, challenge_id: int) -> HttpResponse:
    player = player_or_404(request)
    fight = get_object_or_404(Fight, naming(player), pk=challenge_id)
    try:
        tell_of_place_declined(challenges.decline(fight_id=fight.pk, player=player), player)
    except Refused as refusal:
        messages.error(request, str(refusal))
    else:
        messages.success(request, "You declined the challenge.")
    return redirect("home")

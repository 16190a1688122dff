"""What a player can do to a fight, besides posting in it."""

from django.http import HttpResponse
from django.views.decorators.http import require_POST

from fights.community.notices.triggers import tell_of_wish_to_list
from fights.core import admission, challenges, listing
from fights.core.access import fight_to_run
from fights.pages.replies import back_to, refusals_shown
from runtime.requests import Request


@require_POST
@refusals_shown
def call_off(request: Request, fight_id: int) -> HttpResponse:
    fight, player = fight_to_run(request, fight_id)
    challenges.call_off(fight_id=fight.pk, player=player)
    return back_to(request, fight.pk)


@require_POST
@refusals_shown
def share(request: Request, fight_id: int) -> HttpResponse:
    """Who else may see the fight: the lobby, the public list, or those with its spectator link."""
    fight, player = fight_to_run(request, fight_id)
    if "lobby" in request.POST:
        challenges.set_in_lobby(fight_id=fight.pk, player=player, shown=request.POST["lobby"] == "show")
    elif request.POST.get("listing") == "agree":
        tell_of_wish_to_list(listing.set_consent(fight_id=fight.pk, player=player, agrees=True), player)
    elif "listing" in request.POST:
        listing.set_consent(fight_id=fight.pk, player=player, agrees=False)
    elif "revoke" in request.POST:
        challenges.set_watch_link(fight_id=fight.pk, shared=False)
    else:
        admission.check_may_write(fight, player)
        challenges.set_watch_link(fight_id=fight.pk, shared=True)
    return back_to(request, fight.pk)

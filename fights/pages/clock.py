from django.http import HttpResponse
from django.views.decorators.http import require_POST

from fights.core.access import played_fight
from fights.core.clock.choices import choose
from fights.pages.replies import back_to, refusals_shown
from runtime.requests import Request


@require_POST
@refusals_shown
def clock(request: Request, fight_id: int) -> HttpResponse:
    fight, player = played_fight(request, fight_id)
    choose(fight_id=fight.pk, player=player, choice=request.POST.get("do", ""))
    return back_to(request, fight.pk)

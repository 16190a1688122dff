from django.core.paginator import Paginator
from django.db.models import Exists, OuterRef
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.forms import NewcomerForm
from accounts.models import Player
from characters.views import ruleset_or_404
from fights.community.lobby.public import challenges_to, with_people
from fights.core.access import fights_of
from fights.models import Phase, Seat
from rulesets.registry import RULESETS
from runtime.requests import Request

FINISHED_A_PAGE = 20


@require_safe
def home(request: Request) -> HttpResponse:
    if not isinstance(request.user, Player):
        return render(request, "home/welcome.html", {"form": NewcomerForm(request), "rulesets": RULESETS.values()})

    own_seats = Seat.objects.filter(player=request.user)
    fights = (
        fights_of(request.user)
        .annotate(waits_on_me=Exists(own_seats.filter(fight=OuterRef("pk"), owes=True)))
        .prefetch_related("seats")
        .order_by("-updated_at")
    )
    going = list(fights.filter(phase__in=(Phase.OPEN, Phase.LIVE)))
    finished = fights.filter(phase__in=(Phase.OVER, Phase.CALLED_OFF))
    context = {
        "challenges": with_people(challenges_to(request.user)).order_by("pk"),
        "my_turn": [fight for fight in reversed(going) if fight.waits_on_me],
        "their_turn": [fight for fight in going if not fight.waits_on_me],
        "finished": Paginator(finished, FINISHED_A_PAGE).get_page(request.GET.get("page")),
    }
    return render(request, "home/fights.html", context)


@require_safe
def rules(request: Request, ruleset: str = "") -> HttpResponse:
    context = {"ruleset": ruleset_or_404(ruleset or next(iter(RULESETS))), "rulesets": RULESETS.values()}
    return render(request, "home/rules.html", context)

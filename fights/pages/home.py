from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.forms import NewcomerForm
from accounts.models import Player
from fights.community.lobby.paging import FIGHTS_A_PAGE, page_of
from fights.community.lobby.public import challenges_to, with_people
from fights.core.access import fights_of, owed_by
from fights.models import UNFINISHED, Phase
from rulebooks import lookup
from runtime.requests import Request


@require_safe
def home(request: Request) -> HttpResponse:
    if not isinstance(player := request.user, Player):
        return render(request, "home/welcome.html", {"form": NewcomerForm(request), "rulesets": lookup.menu()})
    fights, owed = fights_of(player).order_by("-updated_at"), owed_by(player)
    going = fights.filter(phase__in=UNFINISHED)
    is_kept = ~Q(pk__in=player.archived.values("fight"))
    context = {
        "challenges": with_people(challenges_to(player)).order_by("pk")[:FIGHTS_A_PAGE],
        "my_turn": page_of(request, going.filter(owed).reverse(), "mine"),
        "their_turn": page_of(request, going.filter(is_kept).exclude(owed), "theirs"),
        "finished": page_of(request, fights.filter(is_kept, phase__in=(Phase.OVER, Phase.CALLED_OFF))),
    }
    return render(request, "home/fights.html", context)

"""Where players say that a fight belongs to a story."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from fights.community.profiles import chapters
from fights.core.access import fight_to_run
from fights.core.changes import Refused
from fights.core.numbers import whole_number
from rulesets.words import named
from runtime.requests import Request

OFFERED_A_PAGE = 50


def edit(request: Request, fight_id: int) -> HttpResponse:
    fight, player = fight_to_run(request, fight_id)
    other_id, refusal = whole_number(request.POST.get("other")) or 0, ""
    if request.method == "POST":
        try:
            if "leave" in request.POST:
                chapters.unlink(fight_id=fight.pk, player=player)
                messages.success(request, "This fight stands alone again.")
            else:
                chapters.link(fight_id=fight.pk, other_id=other_id, player=player)
            return redirect("chapters", fight.pk)
        except Refused as why:
            refusal = str(why)
    page = whole_number(request.GET.get("page")) or 1
    linkable = chapters.linkable(fight, player).prefetch_related("seats")
    offered = list(linkable[(page - 1) * OFFERED_A_PAGE : page * OFFERED_A_PAGE + 1])
    context = {
        "fight": fight,
        "contents": chapters.contents(fight, player),
        "is_linked": chapters.other_chapters(fight).exists(),
        "offered": [(other, named(other.billing, other.names)) for other in offered[:OFFERED_A_PAGE]],
        "next_page": page + 1 if len(offered) > OFFERED_A_PAGE else None,
        "chosen": other_id,
        "refusal": refusal,
    }
    return render(request, "profiles/chapters.html", context)

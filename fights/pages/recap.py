from django.http import Http404, HttpResponse
from django.shortcuts import render

from fights.core.access import thread_address
from fights.exports.recap.blows import account_of, biggest_blow
from fights.exports.recap.charts import charts
from fights.exports.recap.history import history
from fights.exports.recap.luck import luck_by_side
from fights.exports.recap.passages import passages_of
from fights.models import Fight
from fights.pages.readers import for_readers
from runtime.requests import Request


@for_readers
def recap(request: Request, fight: Fight) -> HttpResponse:
    if not (fight.standing and fight.standing.result):
        raise Http404
    moments = history(fight)
    blow, sides = biggest_blow(moments), luck_by_side(fight.cast, moments)
    context = {
        "fight": fight,
        "thread": thread_address(request, fight),
        "names": fight.names,
        "charts": charts(fight.cast, moments),
        "blow": blow,
        "passages": blow and passages_of(blow, fight),
        "account": blow and account_of(blow, fight, moments),
        "sides": sides,
        "has_dice": any(side.runs for side in sides),
    }
    return render(request, "recap/recap.html", context)

from django.http import HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from fights.core.access import played_fight
from fights.core.numbers import whole_number
from fights.core.picks import MOVE_INPUT, filled
from fights.pages.composer import Composer
from fights.pages.desk import Desk
from fights.pages.suggestions import following_the_words
from rulesets.forms.posted import Posted
from rulesets.words import named
from runtime.requests import Request


@require_POST
def cue(request: Request, fight_id: int) -> HttpResponse:
    """The choices that follow from a draft's words. A page that shows another move gets its desk, drawn with these."""
    (fight, player), posted = played_fight(request, fight_id), dict(request.POST.lists())
    composer = following_the_words(Composer(fight, player, posted))
    if request.htmx and whole_number(request.POST.get("desk")) != fight.version:
        return HttpResponse(status=409)  # it asks again once it has caught up
    if request.htmx and _move_in(composer.choices) != _move_in(posted):
        context = {"fight": fight, "names": fight.names, "desk": Desk(composer, fight.version)}
        return render(request, "desk/desk.html", context)
    return JsonResponse({"choices": composer.choices, "reason": named(composer.cue, fight.names)})


def _move_in(inputs: Posted) -> Posted:
    names = (name for name in inputs if MOVE_INPUT.match(name) or name == "offered")
    return {name: values for name in names if (values := sorted(filled(inputs[name])))}

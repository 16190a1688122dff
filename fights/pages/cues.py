from django.http import JsonResponse
from django.views.decorators.http import require_POST

from fights.core.access import played_fight
from fights.pages.composer import Composer
from fights.pages.suggestions import following_the_words
from rulesets.words import named
from runtime.requests import Request


@require_POST
def cue(request: Request, fight_id: int) -> JsonResponse:
    """The choices that follow from a draft's words. The page is drawn again only if they differ from its own."""
    composer = following_the_words(Composer(*played_fight(request, fight_id), dict(request.POST.lists())))
    return JsonResponse({"choices": composer.choices, "reason": named(composer.cue, composer.fight.names)})

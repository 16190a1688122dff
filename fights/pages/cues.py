from django.http import JsonResponse
from django.views.decorators.http import require_POST

from fights.core.access import played_fight
from fights.pages.composer import Composer
from runtime.requests import Request


@require_POST
def cue(request: Request, fight_id: int) -> JsonResponse:
    """The word in a draft that suggests a stat. The composer is drawn again only when that changes."""
    suggestion = Composer(*played_fight(request, fight_id), dict(request.POST.lists())).suggestion
    return JsonResponse({"word": suggestion.word if suggestion else ""})

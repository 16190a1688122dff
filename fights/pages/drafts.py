from django.http import HttpResponse, JsonResponse
from django.views.decorators.http import require_POST

from accounts.guests import player_or_404
from fights.core import drafts
from fights.core.access import played_fight
from fights.core.numbers import whole_number
from fights.models import LONGEST_POST, Draft, Fight
from fights.pages.composer import Composer
from rulesets.ruleset import Json
from rulesets.words import named
from runtime.requests import Request

# Far more than a post, so that words over the limit are kept until they are cut down.
LARGEST_DRAFT = 10 * LONGEST_POST
CHOICES = ("key", "seat", "seen", "move", "offered", "cue", "icon")


@require_POST
def save(request: Request, fight_id: int) -> HttpResponse:
    player = player_or_404(request)
    inputs = {
        name.replace("\x00", ""): [value.replace("\x00", "").replace("\r\n", "\n") for value in values]
        for name, values in request.POST.lists()
    }
    if sum(len(name) + len(value) for name, values in inputs.items() for value in values) > LARGEST_DRAFT:
        return HttpResponse(status=413)
    text, tab, base = (
        inputs.get("text", [""])[0],
        inputs.get("tab", [""])[0][: drafts.LONGEST_TAB],
        whole_number(request.POST.get("base")) or 0,
    )
    choices = {name: values for name, values in inputs.items() if name.startswith(CHOICES)}
    if drafts.save_over(fight_id=fight_id, player=player, text=text, choices=choices, tab=tab, base=base):
        return JsonResponse({"revision": base + 1})
    fight, _ = played_fight(request, fight_id)
    try:
        draft = drafts.save(fight=fight, player=player, text=text, choices=choices, tab=tab, base=base)
    except drafts.Diverged as other:
        return JsonResponse(_described(other.draft, fight), status=409)
    return JsonResponse({"revision": draft.revision})


def _described(draft: Draft, fight: Fight) -> Json:
    composer = Composer(fight, draft.player, {**draft.choices, "text": [draft.text]})
    move = named(composer.line, fight.names)
    return {"revision": draft.revision, "text": draft.text, "choices": draft.choices, "move": move}

"""What a fight's socket would have sent, for a page that has none."""

from django.http import HttpResponse, JsonResponse
from django.views.decorators.cache import never_cache

from fights.community.audience.news import AudienceNews
from fights.core.numbers import whole_number
from fights.core.reading import first_unread, mark_read
from fights.live.news import FrameRenderer, Place
from fights.live.talk import recent_html
from fights.models import Fight
from fights.pages.readers import for_readers
from runtime.requests import Request, came_by_a_secret_link


@never_cache
@for_readers
def news(request: Request, fight: Fight) -> HttpResponse:
    after, version, remark, read = (whole_number(request.GET.get(n)) for n in ("after", "version", "remark", "read"))
    place = Place(min(after or 0, fight.last_change), -1 if version is None else version)
    frames = [FrameRenderer.since(fight, place.change).frame(place)] if place.version < fight.version else []
    if (audience := whole_number(request.GET.get("audience"))) is not None and audience < fight.audience_version:
        beside = AudienceNews(fight, audience)
        frames.append(beside.frame(audience, beside.unheard_by(request.user.pk)))

    player_id = None if came_by_a_secret_link(request) else request.user.pk
    if player_id and remark != fight.talk_version:
        frames.append({"type": "talk", "html": recent_html(fight)})
    if player_id and read and (unread := first_unread(fight, request.user)) and unread <= read:
        mark_read(fight_id=fight.pk, player_id=player_id, number=read)
    return JsonResponse({"player": player_id, "frames": frames})

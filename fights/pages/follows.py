from django.http import HttpResponse

from accounts.links import next_page
from fights.community.audience.follows import follow_fight
from fights.community.audience.views import follow_or_stop
from fights.models import Fight
from fights.pages.readers import for_the_audience
from runtime.requests import Request


@for_the_audience
def follow(request: Request, fight: Fight) -> HttpResponse:
    return follow_or_stop(
        request,
        subject=fight,
        back=next_page(request, fight.watch_path),
        follow=lambda player: follow_fight(fight=fight, player=player),
        follows=lambda player: player.followed_fights.filter(fight=fight),
    )

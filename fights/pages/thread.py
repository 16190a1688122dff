"""A fight's page, for its players and for its spectators."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe
from django_htmx.http import trigger_client_event

from accounts.models import Player
from characters.liveforms import is_htmx, is_submitted
from fights.core import drafts
from fights.core.access import played_fight, watched_fight
from fights.core.numbers import whole_number
from fights.core.reading import Window, first_unread, mark_read, window
from fights.live.rooms import news_for_its_writer
from fights.live.talk import recent_html
from fights.models import Fight
from fights.pages.composer import Composer
from fights.pages.desk import Desk
from fights.pages.talk import RemarkForm


def play(request: HttpRequest, fight_id: int) -> HttpResponse:
    fight, player = played_fight(request, fight_id)
    if request.method != "POST":
        return _players_thread(request, fight, player)

    composer = Composer(fight, player, dict(request.POST.lists()))
    if post := composer.handle(request):
        drafts.clear_posted(post=post, tab=request.POST.get("tab", ""))
        if not is_htmx(request):
            return redirect(post)
    if is_submitted(request):
        fight = composer.fight = post.fight if post else Fight.objects.get(pk=fight_id)
    if not is_htmx(request):
        return _players_thread(request, fight, player, composer)

    # The reply carries the news too, so that a desk is never ahead of its thread, socket or no socket.
    after = whole_number(request.POST.get("after"))
    behind = after is not None and whole_number(request.POST.get("version")) != fight.version
    news = behind and news_for_its_writer(fight, after or 0)
    desk = Desk(Composer(fight, player, {}) if post else composer)
    response = render(request, "desk/desk.html", {"fight": fight, "names": fight.names, "desk": desk, "news": news})
    return trigger_client_event(response, "posted", {"number": post.number}, after="swap") if post else response


@require_safe
def watch(request: HttpRequest, secret: str) -> HttpResponse:
    fight = watched_fight(secret)
    return _thread(request, fight, _window(request, fight), spectating=True)


def _players_thread(request: HttpRequest, fight: Fight, player: Player, sent: Composer | None = None) -> HttpResponse:
    draft, shown = drafts.draft_of(fight, player), _window(request, fight)
    context = {
        "desk": Desk(sent or Composer(fight, player, drafts.as_inputs(draft))),
        "draft": draft,
        "unread": first_unread(fight, player),
        "talk_form": RemarkForm(),
        "talk_log": recent_html(fight),
    }
    mark_read(fight_id=fight.pk, player_id=player.pk, number=shown.last)
    return _thread(request, fight, shown, **context)


def _window(request: HttpRequest, fight: Fight) -> Window:
    return window(fight, around=whole_number(request.GET.get("post")), before=whole_number(request.GET.get("before")))


def _thread(request: HttpRequest, fight: Fight, shown: Window, **context: Any) -> HttpResponse:
    context |= {"fight": fight, "names": fight.names, "window": shown}
    return render(request, "thread/posts.html" if is_htmx(request) else "thread/page.html", context)

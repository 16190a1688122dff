"""A fight's page, for its players and for its spectators."""

from typing import Any

from django.db.models import prefetch_related_objects
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django_htmx.http import trigger_client_event

from accounts.models import Player
from fights.core import drafts
from fights.core.access import played_fight
from fights.core.numbers import whole_number
from fights.core.reading import Window, first_unread, mark_read, window
from fights.live.news import Place, encoded
from fights.live.rooms import news_for_a_reply
from fights.live.talk import recent_html
from fights.models import Fight, Phase
from fights.pages.composer import Composer
from fights.pages.desk import Desk
from fights.pages.quoting import quotation, with_quotation
from fights.pages.readers import for_readers
from fights.pages.submitting import take_form
from fights.pages.talk import RemarkForm
from runtime.requests import Request


def play(request: Request, fight_id: int) -> HttpResponse:
    if request.method != "POST":
        return _players_thread(request, *played_fight(request, fight_id))
    composer, post = take_form(request, fight_id)
    if not request.htmx:
        return redirect(post) if post else _players_thread(request, composer.fight, composer.player, composer)

    # The reply carries the news too, so that a desk is never ahead of its thread, socket or no socket.
    fight = composer.fight
    after, version, drawn_at = (whole_number(request.POST.get(name)) for name in ("after", "version", "desk"))
    context = {"fight": fight, "names": fight.names, "desk": Desk(composer, drawn_at)}
    if after is not None and version != fight.version:
        context["news"] = encoded(news_for_a_reply(fight, Place(after, -1 if version is None else version)))
    response = render(request, "desk/desk.html", context)
    if composer.other_draft:
        return trigger_client_event(response, "outdated", after="swap")
    return trigger_client_event(response, "posted", {"number": post.number}, after="swap") if post else response


@for_readers
def watch(request: Request, fight: Fight) -> HttpResponse:
    is_new_to_the_story = fight.phase == Phase.OVER and not {"post", "before"} & request.GET.keys()
    shown = window(fight, around=1) if is_new_to_the_story else _window(request, fight)
    return _thread(request, fight, shown, spectating=True)


def _players_thread(request: Request, fight: Fight, player: Player, sent: Composer | None = None) -> HttpResponse:
    prefetch_related_objects(fight.cast, "player")
    draft, shown = drafts.draft_of(fight, player), _window(request, fight)
    composer = sent or Composer(fight, player, drafts.as_inputs(draft))
    if not sent:
        composer.quoted = quotation(fight, whole_number(request.GET.get("quote")))
        if "sealed" in request.GET and composer.sealed:
            composer.quoted = composer.sealed.text
        composer.text = with_quotation(composer.text, composer.quoted)
    context = {
        "desk": Desk(composer),
        "draft": draft,
        "unread": first_unread(fight, player),
        "talk_form": RemarkForm(),
        "talk_log": recent_html(fight),
    }
    if context["unread"]:
        mark_read(fight_id=fight.pk, player_id=player.pk, number=shown.last)
    return _thread(request, fight, shown, **context)


def _window(request: Request, fight: Fight) -> Window:
    return window(fight, around=whole_number(request.GET.get("post")), before=whole_number(request.GET.get("before")))


def _thread(request: Request, fight: Fight, shown: Window, **context: Any) -> HttpResponse:
    context |= {"fight": fight, "names": fight.names, "window": shown}
    return render(request, "thread/posts.html" if request.htmx else "thread/page.html", context)

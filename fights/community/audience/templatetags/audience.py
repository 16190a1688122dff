"""These differ by reader, so they belong in a page, never in a part that the socket sends to everyone."""

from typing import Any
from urllib.parse import urlencode

from django import template
from django.http import HttpRequest
from django.urls import reverse

from accounts.models import Player
from characters.models import Character
from fights.community.audience import chat, follows, reactions
from fights.community.audience.forms import ChatForm, ReactionForm
from fights.core.reading import Window
from fights.models import Fight, Post

register = template.Library()


@register.simple_tag
def with_reactions(fight: Fight, window: Window, reader: object) -> list[tuple[Post, reactions.Shown | str]]:
    """A post that has none is drawn, and so cached, just as the socket sends it."""
    shown = reactions.shown_to(reader, fight, window.first, window.last)
    return [(post, shown.get(post.number, "")) for post in window.posts]


@register.simple_tag
def audience_of(fight: Fight, request: HttpRequest) -> dict[str, Any]:
    lines, earlier = chat.recent(fight, request.user)
    return {
        "reaction_form": ReactionForm(request),
        "no_reactions": reactions.Shown({}),
        "chat_form": ChatForm(request),
        "lines": lines,
        "earlier": earlier,
        "is_closed": chat.is_closed(fight),
        "may_look_after": fight.is_run_by(request.user),
    }


@register.inclusion_tag("audience/follow_button.html")
def follow_button(fight: Fight, request: HttpRequest) -> dict[str, Any]:
    reader = request.user
    if fight.is_sparring or fight.admits(reader):
        return {}
    back = urlencode({"next": request.get_full_path().removesuffix("?chat")})
    return {
        "action": f"{reverse('follow_fight', args=[fight.watch_secret])}?{back}",
        "is_logged_in": isinstance(reader, Player),
        "is_followed": isinstance(reader, Player) and follows.followed_fights(reader).filter(fight=fight).exists(),
    }


@register.inclusion_tag("audience/follow_button.html")
def follow_character_button(character: Character, reader: object) -> dict[str, Any]:
    return {
        "action": reverse("follow_character", args=[character.pk]),
        "is_logged_in": isinstance(reader, Player),
        "is_followed": isinstance(reader, Player) and follows.follows_of(character, reader).exists(),
    }

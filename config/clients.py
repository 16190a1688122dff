"""Whose request this is, as far as can be told before it is read, and whether it asks for slow work."""

import re
from collections.abc import Hashable

from django.conf import settings
from django.http import HttpRequest

from runtime.limits import address_of
from runtime.requests import is_for_the_api

SLOW_PATH = re.compile(
    r"/(export|faces)/|/(odds|cue|preview|recap|rulebooks|data/download|posts/\d+/copy)/?$"
    r"|^/api/.*/(record|start)$|/(organise|void|changes)/$|^/workshop/"
)
MOST_REMEMBERED = 50_000

_players: dict[int, int] = {}  # by the hash of a cookie or a token that has let them in


def is_slow(request: HttpRequest) -> bool:
    return request.content_type == "multipart/form-data" or bool(SLOW_PATH.search(request.path))


def client_of(request: HttpRequest) -> Hashable:
    """A player, by any of their logins. Anyone can make up a cookie, so until one has worked, it is an address."""
    return _players.get(hash(_credential(request))) or address_of(request)


def remember(request: HttpRequest) -> None:
    """Call it once the request has been answered."""
    player = getattr(request, "auth" if is_for_the_api(request) else "_cached_user", None)
    if (credential := _credential(request)) and (player_id := getattr(player, "pk", None)):
        if len(_players) >= MOST_REMEMBERED:
            _players.clear()
        _players[hash(credential)] = player_id


def _credential(request: HttpRequest) -> str | None:
    if is_for_the_api(request):
        return request.META.get("HTTP_AUTHORIZATION")
    return request.COOKIES.get(settings.SESSION_COOKIE_NAME)

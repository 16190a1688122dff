from typing import Any

from channels.routing import URLRouter
from django.conf import settings
from django.http.request import split_domain_port, validate_host
from django.urls import path, re_path

from fights.live.consumer import NoSuchSocket
from fights.live.lobby import BracketSocket, LobbySocket
from fights.live.sockets import AdultSocket, PlayerSocket, SpectatorSocket

routes: list[Any] = [
    path("fights/<int:fight_id>/socket", PlayerSocket.as_asgi()),  # type: ignore[arg-type]
    path("watch/<slug:secret>/socket", SpectatorSocket.as_asgi()),  # type: ignore[arg-type]
    path("watch/<slug:secret>/adult/socket", AdultSocket.as_asgi()),  # type: ignore[arg-type]
    path("lobby/socket", LobbySocket.as_asgi()),  # type: ignore[arg-type]
    path("tournaments/<uuid:topic>/socket", BracketSocket.as_asgi()),  # type: ignore[arg-type]
    re_path("", NoSuchSocket.as_asgi()),  # type: ignore[arg-type]
]
router = URLRouter(routes)


async def sockets(scope: Any, receive: Any, send: Any) -> None:
    application: Any = router if comes_from_this_site(scope) else NoSuchSocket.as_asgi()
    await application(scope, receive, send)


def comes_from_this_site(scope: Any) -> bool:
    """Compares the whole origin. Channels' own check would let in a page on another port of the same host."""
    headers = {name: value.decode("latin-1").lower() for name, value in scope["headers"]}
    origin, host = headers.get(b"origin"), headers.get(b"host", "")
    if origin is None or origin == settings.PUBLIC_URL:  # only a program, never a browser, sends none
        return True
    if settings.PUBLIC_URL.partition("://")[2] == host:
        return False
    scheme = "https" if scope.get("scheme") == "wss" else "http"
    return origin == f"{scheme}://{host}" and validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS)

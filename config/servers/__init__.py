"""The ASGI servers that `riposte serve` can run. Each module has the same `serve` function."""

from collections.abc import Callable
from functools import lru_cache

from autobahn.websocket.protocol import PreparedMessage

Ready = Callable[[str, int], None]  # called in the server's loop, with the host and port that it listens on

BACKLOG = 1024  # a small one turns readers away when they all reconnect after a restart
# A proxy must be the one to close an idle connection, or a POST that it sends just then fails. Caddy waits 120.
KEEP_ALIVE_SECONDS = 150
LARGEST_FRAME = 1024  # a page says only a word or two


class CannotListen(Exception):
    pass


@lru_cache(maxsize=1)  # a room sends one text to all its readers
def framed(text: str) -> bytes:
    """The text as a WebSocket frame."""
    return PreparedMessage(text.encode(), isBinary=False, applyMask=False, doNotCompress=True).payloadHybi

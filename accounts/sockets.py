"""Stands in front of every socket: holds it to its rate limits, and closes it when its login ends or, if it has none,
when the site shuts strangers out.

Besides listening for those, each process looks over all its sockets now and then, which
makes up for a lost message, and for a password changed from the command line.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from functools import partial
from time import thread_time
from typing import Any

from django.conf import settings
from django.db import DatabaseError
from django.http import parse_cookie

from accounts.logins import logged_in
from accounts.membership import is_open_to_strangers
from accounts.models import Player, SiteSettings
from runtime import broadcast
from runtime.limits import Limit, OwnCount, TooFast, client_address
from runtime.threads import FairThreads

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

SHUT_OUT = 4404  # a page reconnects after any close code but this
COME_BACK = 4205
TOO_FAST = 4429
TOPIC = "logins"
SWEEP_SECONDS = 30

THREADS = FairThreads("socket", threads=3, each=1, cost=thread_time, free_seconds=0.02)  # for reading, never writing

logger = logging.getLogger(__name__)


@dataclass(eq=False, slots=True)
class Socket:
    from_browser: Receive
    to_browser: Send
    path: str
    session_key: str
    player_id: int | None
    closed: bool = False
    farewell: asyncio.Future[None] | None = None
    frames: OwnCount = field(default_factory=OwnCount)

    async def receive(self) -> Message:
        while (message := await self.from_browser())["type"] == "websocket.receive":
            if not self.frames.is_within(Limit.FRAMES):
                self.close(TOO_FAST)
            if not self.closed:
                break
        return message

    async def send(self, message: Message) -> None:
        if not self.closed:
            self.closed = message["type"] == "websocket.close"
            await self._pass_on(message)

    def close(self, code: int) -> None:
        """Does not wait, since a browser that is not reading may never take it."""
        if not self.closed:
            self.closed = True
            self.farewell = asyncio.ensure_future(self._pass_on({"type": "websocket.close", "code": code}))

    async def _pass_on(self, message: Message) -> None:
        try:
            await self.to_browser(message)
        except (OSError, RuntimeError):  # how uvicorn says that the browser has gone, or is being sent away
            self.closed = True


class SocketGuard:
    """Wraps the ASGI application that serves sockets, and adds `player_id` to its scope."""

    def __init__(self, application: Callable[[Any, Receive, Send], Awaitable[None]]) -> None:
        self.application = application
        self.sockets: set[Socket] = set()
        self.listener: asyncio.Task[None] | None = None

    async def __call__(self, scope: Any, receive: Receive, send: Send) -> None:
        key = parse_cookie(_header(scope, b"cookie", "; ")).get(settings.SESSION_COOKIE_NAME, "")
        address = client_address((scope.get("client") or [""])[0], _header(scope, b"x-forwarded-for", ","))
        player_id, refusal = await THREADS.run(address, partial(_admit, scope["path"], key, address))
        socket = Socket(receive, send, scope["path"], key, player_id)
        if refusal:
            await receive()
            if refusal == TOO_FAST:
                await socket.send({"type": "websocket.accept"})  # a refused handshake could not say why
            await socket.send({"type": "websocket.close", "code": refusal})
            return

        self.sockets.add(socket)
        self.listener = self.listener or asyncio.create_task(self._listen())
        try:
            await self.application(scope | {"player_id": player_id}, socket.receive, socket.send)
        finally:
            self.sockets.discard(socket)
            if self.listener and not self.sockets:
                self.listener.cancel()
                self.listener = None

    async def _listen(self) -> None:
        heard: asyncio.Queue[Message] = asyncio.Queue()
        broadcast.listen(TOPIC, heard.put_nowait)
        loop = asyncio.get_running_loop()
        next_sweep = loop.time()
        try:
            while True:
                try:
                    async with asyncio.timeout_at(next_sweep):
                        message = await heard.get()
                except TimeoutError:
                    message, next_sweep = {}, loop.time() + SWEEP_SECONDS
                await self._act_on(message)
        finally:
            broadcast.stop_listening(TOPIC, heard.put_nowait)

    async def _act_on(self, message: Message) -> None:
        """An empty message is about everyone."""
        concerned = [socket for socket in self.sockets if not message or socket.player_id == message["player_id"]]
        for socket in concerned:
            if message.get("shut_out"):
                socket.close(SHUT_OUT)
            elif socket.session_key == message.get("renewed"):
                socket.close(COME_BACK)  # with the browser's new cookie
        try:
            await self._close_logged_out([socket for socket in concerned if socket.player_id])
            await self._close_unwelcome([socket for socket in concerned if not socket.player_id])
        except DatabaseError:
            logger.warning("Could not check the sockets' logins, and will try again")

    async def _close_logged_out(self, sockets: list[Socket]) -> None:
        valid = await THREADS.run(TOPIC, partial(logged_in, {socket.session_key for socket in sockets}))
        for socket in sockets:
            if socket.session_key not in valid:
                socket.close(SHUT_OUT)

    async def _close_unwelcome(self, strangers: list[Socket]) -> None:
        if strangers:
            site = await THREADS.run(TOPIC, SiteSettings.current)
            for socket in strangers:
                if not is_open_to_strangers(socket.path, site):
                    socket.close(SHUT_OUT)


def close_sockets_of(player: Player) -> None:
    """Closes every socket that the player has open, in any process. It does not keep them from opening more."""
    broadcast.tell(TOPIC, player_id=player.pk, shut_out=True)


def check_sockets_of(player_id: int, *, renewed: str | None = None) -> None:
    """Closes those whose login has ended. `renewed` is the old key of a session that goes on under a new one."""
    broadcast.tell(TOPIC, player_id=player_id, renewed=renewed)


def check_strangers_sockets() -> None:
    """Closes those that the site's settings no longer allow."""
    broadcast.tell(TOPIC, player_id=None)


def _admit(path: str, session_key: str, address: str) -> tuple[int | None, int | None]:
    """Whose socket it is, and the code to refuse it with, if any."""
    player_id = logged_in([session_key]).get(session_key) if session_key else None
    if not _allows(Limit.SOCKETS if player_id else Limit.STRANGERS_SOCKETS, player_id or address):
        return player_id, TOO_FAST
    return player_id, None if player_id or is_open_to_strangers(path, SiteSettings.current()) else SHUT_OUT


def _allows(limit: Limit, who: object) -> bool:
    try:
        limit.spend(who)
    except TooFast:
        return False
    return True


def _header(scope: Any, wanted: bytes, joiner: str) -> str:
    return joiner.join(value.decode("latin-1") for name, value in scope["headers"] if name == wanted)

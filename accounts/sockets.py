"""Stands in front of every socket: holds it to its rate limits, and closes it when its login ends.

Besides listening for logouts, each process looks over all its logins now and then, which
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

from accounts.links import new_secret
from accounts.logins import logged_in
from accounts.models import Player
from runtime import broadcast
from runtime.limits import Limit, TooFast, client_address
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
    session_key: str
    player_id: int | None
    closed: bool = False
    farewell: asyncio.Future[None] | None = None
    name: str = field(default_factory=new_secret)

    async def receive(self) -> Message:
        while (message := await self.from_browser())["type"] == "websocket.receive":
            if not await THREADS.run(self.name, partial(_allows, Limit.FRAMES, self.name)):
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
        self.logged_in: set[Socket] = set()
        self.listener: asyncio.Task[None] | None = None

    async def __call__(self, scope: Any, receive: Receive, send: Send) -> None:
        key = parse_cookie(_header(scope, b"cookie", "; ")).get(settings.SESSION_COOKIE_NAME, "")
        address = client_address((scope.get("client") or [""])[0], _header(scope, b"x-forwarded-for", ","))
        player_id, is_allowed = await THREADS.run(address, partial(_admit, key, address))
        socket = Socket(receive, send, key, player_id)
        if not is_allowed:
            await receive()
            await socket.send({"type": "websocket.accept"})  # a refused handshake could not say why
            await socket.send({"type": "websocket.close", "code": TOO_FAST})
            return

        if player_id:
            self.logged_in.add(socket)
            self.listener = self.listener or asyncio.create_task(self._listen())
        try:
            await self.application(scope | {"player_id": player_id}, socket.receive, socket.send)
        finally:
            self.logged_in.discard(socket)
            if self.listener and not self.logged_in:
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
        concerned = [socket for socket in self.logged_in if not message or socket.player_id == message["player_id"]]
        for socket in concerned:
            if message.get("shut_out"):
                socket.close(SHUT_OUT)
            elif socket.session_key == message.get("renewed"):
                socket.close(COME_BACK)  # with the browser's new cookie
        try:
            await self._close_logged_out(concerned)
        except DatabaseError:
            logger.warning("Could not check the sockets' logins, and will try again")

    async def _close_logged_out(self, sockets: list[Socket]) -> None:
        valid = await THREADS.run(TOPIC, partial(logged_in, {socket.session_key for socket in sockets}))
        for socket in sockets:
            if socket.session_key not in valid:
                socket.close(SHUT_OUT)


def close_sockets_of(player: Player) -> None:
    """Closes every socket that the player has open, in any process. It does not keep them from opening more."""
    broadcast.tell(TOPIC, player_id=player.pk, shut_out=True)


def check_sockets_of(player_id: int, *, renewed: str | None = None) -> None:
    """Closes those whose login has ended. `renewed` is the old key of a session that goes on under a new one."""
    broadcast.tell(TOPIC, player_id=player_id, renewed=renewed)


def _admit(session_key: str, address: str) -> tuple[int | None, bool]:
    player_id = logged_in([session_key]).get(session_key) if session_key else None
    return player_id, _allows(Limit.SOCKETS if player_id else Limit.STRANGERS_SOCKETS, player_id or address)


def _allows(limit: Limit, who: object) -> bool:
    try:
        limit.spend(who)
    except TooFast:
        return False
    return True


def _header(scope: Any, wanted: bytes, joiner: str) -> str:
    return joiner.join(value.decode("latin-1") for name, value in scope["headers"] if name == wanted)

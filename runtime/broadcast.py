"""Short messages to every process of the site, this one included.

Listeners here get a message directly, and other processes get it through the channel layer. Telling never
waits and never fails. A message may be lost, so it should only ever say where to look.
"""

import asyncio
import logging
import secrets
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NoReturn

from channels.layers import InMemoryChannelLayer, get_channel_layer
from redis import RedisError

Message = dict[str, Any]
Listener = Callable[[Message], object]

MOST_UNSENT = 10_000
RETRY_SECONDS = 0.5

logger = logging.getLogger(__name__)
_listeners: dict[str, dict[Listener, asyncio.AbstractEventLoop]] = {}
_link: "LayerLink | None" = None


def start(loop: asyncio.AbstractEventLoop) -> None:
    """Until `riposte serve` calls this, messages stay in the process."""
    global _link
    layer = get_channel_layer()
    # That one reaches no other process, and would look through every group at each message.
    if not isinstance(layer, InMemoryChannelLayer):
        _link = LayerLink(layer, loop)


def tell(topic: str, **message: Any) -> None:
    """Any thread may call this. The topic must do as a group's name, and the message must survive JSON."""
    _deliver(topic, message)
    if _link:
        _call_in(_link.loop, _link.send, topic, message)


def listen(topic: str, listener: Listener) -> None:
    """`listener` is called in the caller's event loop. It gets an empty message whenever some may have been lost."""
    is_new = topic not in _listeners
    _listeners.setdefault(topic, {})[listener] = asyncio.get_running_loop()
    if _link and is_new:
        _call_in(_link.loop, _link.regroup, topic)


def stop_listening(topic: str, listener: Listener) -> None:
    del _listeners[topic][listener]
    if not _listeners[topic]:
        del _listeners[topic]
        if _link:
            _call_in(_link.loop, _link.regroup, topic)


def _deliver(topic: str, message: Message) -> None:
    for listener, loop in _listeners.get(topic, {}).copy().items():
        _call_in(loop, listener, message)


def _call_in(loop: asyncio.AbstractEventLoop, function: Callable[..., object], *arguments: Any) -> None:
    with suppress(RuntimeError):  # the server is shutting down
        loop.call_soon_threadsafe(function, *arguments)


class LayerLink:
    """This process's one channel, which is in a group for each topic that has listeners here."""

    def __init__(self, layer: Any, loop: asyncio.AbstractEventLoop) -> None:
        self.layer, self.loop, self.name = layer, loop, secrets.token_hex(16)
        self.unsent: deque[Message] = deque(maxlen=MOST_UNSENT)
        self.to_regroup: set[str] = set()
        self.has_work = asyncio.Event()
        self.receiving_fault: BaseException | None = None
        self.is_down = False
        self.task = loop.create_task(self._stay_connected())

    def send(self, topic: str, message: Message) -> None:
        self.unsent.append({"type": "broadcast", "sender": self.name, "topic": topic, "message": message})
        self.has_work.set()

    def regroup(self, topic: str) -> None:
        """Joins the topic's group or leaves it, according to whether it has listeners by then."""
        self.to_regroup.add(topic)
        self.has_work.set()

    async def _stay_connected(self) -> NoReturn:
        logging.getLogger("channels_redis.pubsub").addFilter(self._take_fault)
        while True:
            try:
                await self._connect_and_serve()
            except* (RedisError, OSError) as faults:
                if not self.is_down:
                    cause = type(faults.exceptions[0]).__name__
                    logger.warning("Redis does not answer (%s). Moves still go through.", cause)
                self.is_down = True
            except* Exception:
                logger.exception("The channel layer failed, and will be connected again")
            with suppress(RedisError, OSError):
                await self.layer.flush()  # the pub/sub layer forgets only this process's connections and groups
            await asyncio.sleep(RETRY_SECONDS)

    def _take_fault(self, record: logging.LogRecord) -> bool:
        """The layer tells only its log of a broken subscription, and would write a traceback there every second."""
        self.receiving_fault = record.exc_info[1] if record.exc_info else None
        self.has_work.set()
        return self.receiving_fault is None

    async def _connect_and_serve(self) -> None:
        self.receiving_fault, self.to_regroup = None, set(_listeners)
        channel = await self.layer.new_channel()
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._receive(channel))
            tasks.create_task(self._work(channel))

    async def _receive(self, channel: str) -> NoReturn:
        while True:
            heard = await self.layer.receive(channel)
            if self.is_down:
                self.is_down = False
                logger.warning("Redis answers again.")
            if heard["type"] == "broadcast" and heard["sender"] != self.name:
                _deliver(heard["topic"], heard["message"])

    async def _work(self, channel: str) -> NoReturn:
        await self.layer.send(channel, {"type": "probe"})  # a Redis that hangs still takes a subscription
        while True:
            if self.receiving_fault:
                raise self.receiving_fault
            if self.to_regroup:  # first, or the answers to a message could come before their group was joined
                await self._join_or_leave(self.to_regroup.pop(), channel)
            elif self.unsent:
                await self._send_oldest()
            else:
                self.has_work.clear()
                await self.has_work.wait()

    async def _join_or_leave(self, topic: str, channel: str) -> None:
        if topic in _listeners:
            await self.layer.group_add(topic, channel)
            _deliver(topic, {})  # for whatever was told elsewhere until now
        else:
            await self.layer.group_discard(topic, channel)

    async def _send_oldest(self) -> None:
        message = self.unsent.popleft()
        try:
            await self.layer.group_send(message["topic"], message)
        except (RedisError, OSError, asyncio.CancelledError):
            self.unsent.appendleft(message)
            raise

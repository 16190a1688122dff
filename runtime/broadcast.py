"""Short messages to every process of the site, this one included.

Listeners here get a message directly, and other processes get it through Redis, if there is one. Telling never
waits and never fails. A message may be lost, so it should only ever say where to look.
"""

import asyncio
import json
import logging
import secrets
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from queue import Full, Queue
from typing import Any, NoReturn

import redis
from django.conf import settings

Message = dict[str, Any]
Listener = Callable[[Message], object]

MOST_UNSENT = 10_000
RETRY_SECONDS = 0.5
PATIENCE_SECONDS = 5

logger = logging.getLogger(__name__)
_listeners: dict[str, dict[Listener, asyncio.AbstractEventLoop]] = {}


def tell(topic: str, **message: Any) -> None:
    """Any thread may call this. The message must survive JSON."""
    _deliver(topic, message)
    if settings.REDIS_URL:
        _relay().send(topic, message)


def listen(topic: str, listener: Listener) -> None:
    """`listener` is called in the caller's event loop. It gets an empty message whenever some may have been lost."""
    _listeners.setdefault(topic, {})[listener] = asyncio.get_running_loop()
    if settings.REDIS_URL:
        _relay()


def stop_listening(topic: str, listener: Listener) -> None:
    del _listeners[topic][listener]
    if not _listeners[topic]:
        del _listeners[topic]


def _deliver(topic: str, message: Message) -> None:
    for listener, loop in _listeners.get(topic, {}).copy().items():
        with suppress(RuntimeError):  # the server is shutting down
            loop.call_soon_threadsafe(listener, message)


class Relay:
    """This process's one subscription to Redis, and its queue of messages to publish. Each has a thread."""

    def __init__(self, url: str) -> None:
        timeouts = dict.fromkeys(("socket_connect_timeout", "socket_timeout"), PATIENCE_SECONDS)
        self.redis = redis.Redis.from_url(url, socket_keepalive=True, **timeouts)
        # Channels belong to the whole server, so two sites that share it are kept apart by their database numbers.
        self.channel = f"riposte:{self.redis.get_connection_kwargs().get('db', 0)}"
        self.name = secrets.token_hex(16)
        self.unsent: Queue[str] = Queue(MOST_UNSENT)
        self.sending = ""
        self.is_down = False
        for work in (self._publish, self._subscribe):
            threading.Thread(target=self._persist, args=[work], daemon=True).start()

    def send(self, topic: str, message: Message) -> None:
        with suppress(Full):
            self.unsent.put_nowait(json.dumps([self.name, topic, message]))

    def _persist(self, work: Callable[[], None]) -> NoReturn:
        while True:
            try:
                work()
            except (redis.RedisError, OSError) as fault:
                if not self.is_down:
                    logger.warning("Redis does not answer (%s). Moves still go through.", type(fault).__name__)
                self.is_down = True
                time.sleep(RETRY_SECONDS)

    def _publish(self) -> None:
        self.sending = self.sending or self.unsent.get()  # kept, if it fails, for the next try
        self.redis.publish(self.channel, self.sending)
        self.sending = ""

    def _subscribe(self) -> None:
        with self.redis.pubsub() as subscription:
            subscription.subscribe(self.channel)
            while True:
                heard = subscription.get_message(timeout=PATIENCE_SECONDS)
                if heard is None:
                    subscription.ping()  # or a connection that died without closing would never be noticed
                elif heard["type"] == "subscribe":
                    for topic in list(_listeners):
                        _deliver(topic, {})
                elif heard["type"] == "message":
                    sender, topic, message = json.loads(heard["data"])
                    if sender != self.name:
                        _deliver(topic, message)
                if heard and self.is_down:
                    self.is_down = False
                    logger.warning("Redis answers again.")


def _relay() -> Relay:
    with _starting:
        return _relay_to(settings.REDIS_URL)


_starting = threading.Lock()
_relay_to = cache(Relay)

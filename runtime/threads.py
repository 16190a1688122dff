"""Threads that clients share, so that one who asks for too much holds up nobody but themselves.

Python runs one thread at a time, so taking turns is not enough: whoever's work was slow must also rest after it.
"""

import asyncio
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from dataclasses import dataclass
from time import monotonic
from typing import TypeVar

from django.db import close_old_connections

T = TypeVar("T")

SHARE = 0.2  # of a processor, for one client's slow work
BURST_SECONDS = 0.5  # of slow work, before the first rest


class QueueFull(Exception):
    """This client has too much waiting already."""


@dataclass
class Queue:
    """One client's work."""

    places: asyncio.Semaphore
    length: int = 0


class FairThreads:
    def __init__(
        self, name: str, *, threads: int, each: int, cost: Callable[[], float], free_seconds: float = 0
    ) -> None:
        """A client has at most `each` of the threads. Work is timed by `cost`, and `free_seconds` of it is not slow."""
        self.executor = ThreadPoolExecutor(threads, name)
        self.each, self.cost, self.free_seconds = each, cost, free_seconds
        self.queues: dict[Hashable, Queue] = {}
        self.paid_up_at: dict[Hashable, float] = {}

    async def run(self, client: Hashable, work: Callable[[], T], *, most_waiting: int | None = None) -> T:
        """Work that has begun keeps its client's place until it ends, even if the caller is cancelled."""
        queue = self.queues.get(client) or self.queues.setdefault(client, Queue(asyncio.Semaphore(self.each)))
        if most_waiting is not None and queue.length >= most_waiting:
            raise QueueFull
        queue.length += 1
        has_a_place, spent = False, [0.0]

        def leave(*_: object) -> None:
            self._charge(client, spent[0])
            if has_a_place:
                queue.places.release()
            queue.length -= 1
            if not queue.length:
                del self.queues[client]

        def timed() -> T:
            began = self.cost()
            try:
                return work()
            finally:
                close_old_connections()
                spent[0] = self.cost() - began

        try:
            has_a_place = await queue.places.acquire()
            if (rest := self.paid_up_at.get(client, 0) - monotonic() - BURST_SECONDS / SHARE) > 0:
                await asyncio.sleep(rest)
            running = asyncio.get_running_loop().run_in_executor(self.executor, copy_context().run, timed)
        except BaseException:
            leave()
            raise
        running.add_done_callback(leave)
        return await asyncio.shield(running)

    def _charge(self, client: Hashable, seconds: float) -> None:
        if seconds > self.free_seconds:
            now = monotonic()
            self.paid_up_at = {each: moment for each, moment in self.paid_up_at.items() if moment > now}
            self.paid_up_at[client] = self.paid_up_at.get(client, now - seconds) + (seconds - self.free_seconds) / SHARE

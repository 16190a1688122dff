"""Work that no request asks for, such as deadlines and notices, done from the server's own loop.

A job keeps what it has to do in the database, and claims each piece there. So it is safe to run at any time,
after a restart, and in several processes at once.
"""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field

from channels.db import DatabaseSyncToAsync

logger = logging.getLogger(__name__)


@dataclass
class Job:
    work: Callable[[], object]
    seconds: float
    woken: asyncio.Event = field(default_factory=asyncio.Event)
    task: "asyncio.Task[None] | None" = None

    def wake(self) -> None:
        """Runs the job now, rather than at its next turn. Any thread may call this."""
        if self.task and not self.task.get_loop().is_closed():
            self.task.get_loop().call_soon_threadsafe(self.woken.set)

    async def run(self) -> None:
        work = DatabaseSyncToAsync(self.work, thread_sensitive=False, executor=ThreadPoolExecutor(1, "job"))
        while True:
            self.woken.clear()
            try:
                await work()
            except Exception:
                logger.exception("A background job failed, and will be tried again")
            with suppress(TimeoutError):
                await asyncio.wait_for(self.woken.wait(), self.seconds)


jobs: list[Job] = []


def every(seconds: float, work: Callable[[], object]) -> Job:
    """Call it from an app's `ready`. The work runs in a thread of its own, and only under `riposte serve`."""
    jobs.append(Job(work, seconds))
    return jobs[-1]


def start(loop: asyncio.AbstractEventLoop) -> None:
    for job in jobs:
        job.task = loop.create_task(job.run())

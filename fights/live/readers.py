"""Writing to many sockets, so that none of them can hold up the others."""

import asyncio
from collections.abc import Iterable

from fights.live.news import Frame, Place
from fights.models import Fight


class Reader:
    """A socket, and how far it has been brought."""

    player_id: int | None = None  # None for a spectator
    login_id: int | None = None  # whoever is logged in, even as a spectator
    audience: int | None = None  # the fight's audience version, if it has asked for that news
    is_writing = is_catching_up = False
    change = remark = 0
    version = -1
    presence: Frame | None = None
    backlog: asyncio.Task[None] | None = None  # a frame that waits for room on the connection

    def may_read(self, fight: Fight) -> bool:
        return True

    async def deliver(self, text: str) -> None:
        raise NotImplementedError

    async def shut_out(self) -> None:
        raise NotImplementedError

    @property
    def place(self) -> Place:
        return Place(self.change, self.version)

    @property
    def is_backed_up(self) -> bool:
        return self.backlog is not None and not self.backlog.done()


def ready_for_readers(fight: Fight) -> Fight:
    """Loads all that `may_read` looks at, since that is asked where no query can be made."""
    if fight.judge_secret:
        _ = fight.cast, fight.panel
    return fight


async def hand_out(text: str, readers: Iterable[Reader]) -> list[asyncio.Task[None]]:
    """Returns a task for each reader whose connection was full. A task for every reader would cost too much."""
    waiting, backlogs = iter(readers), []
    while True:
        try:
            async with asyncio.timeout(0):  # which can only strike if a send has to wait
                for reader in waiting:
                    await reader.deliver(text)
        except TimeoutError:
            reader.backlog = asyncio.create_task(reader.deliver(text))
            backlogs.append(reader.backlog)
        else:
            return backlogs

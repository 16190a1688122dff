"""Who is in a fight's room, counted across every server process."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass

from accounts.links import new_secret
from fights.live.news import Frame, encoded
from fights.live.readers import Reader
from runtime import broadcast

REST_SECONDS = 0.5  # between counts, or a crowd's arrival would cost its size squared

Send = Callable[[str, Iterable[Reader]], Awaitable[list[Reader]]]  # it returns those who got the text


@dataclass(frozen=True)
class Count:
    """One process's readers. Players are ids, with whether each is writing."""

    watching: int = 0
    players: tuple[tuple[int, bool], ...] = ()


class Presence:
    def __init__(self, topic: str, readers: set[Reader], send: Send, *, lifetime: float) -> None:
        """`readers` is the room's own set. A count is dropped after its `lifetime`, as when its process has died."""
        self.topic, self.readers, self.send, self.lifetime = topic, readers, send, lifetime
        self.name = new_secret()
        self.counts: dict[str, tuple[Count, float]] = {}  # by room, with when each runs out
        self.reported: Count | None = None
        self.is_due = asyncio.Event()

    def recount(self) -> None:
        self.is_due.set()

    def hear(self, message: broadcast.Message) -> None:
        """Takes in what any room has reported."""
        if message["room"] == self.name:
            return
        if message["room"] not in self.counts:
            self.reported = None  # a newcomer has not heard from this room yet
        self._note(message["room"], Count(message["watching"], tuple(message["players"])))
        self.recount()

    def forget_what_was_said(self) -> None:
        """The next count goes to every room and reader, changed or not."""
        self.reported = None
        for reader in self.readers:
            reader.presence = None

    def report(self) -> None:
        """Tells the other processes of this one's readers, if they have changed."""
        players = sorted((reader.player_id, reader.is_writing) for reader in self.readers if reader.player_id)
        count = Count(len(self.readers) - len(players), tuple(players))
        self._note(self.name, count)
        if self.reported != count:
            self.reported = count
            broadcast.tell(self.topic, room=self.name, watching=count.watching, players=count.players)

    async def keep_readers_told(self) -> None:
        while await self.is_due.wait():
            self.is_due.clear()
            self.report()
            watching, players = self._total()
            for_spectators: Frame = {"watching": watching}
            await self._tell(for_spectators, [each for each in self.readers if not each.player_id])
            await self._tell(for_spectators | {"players": players}, [each for each in self.readers if each.player_id])
            await asyncio.sleep(REST_SECONDS)

    async def _tell(self, presence: Frame, readers: list[Reader]) -> None:
        unaware = [reader for reader in readers if reader.presence != presence]
        for change in {reader.change for reader in unaware}:
            beat = {"type": "beat", "change": change, **presence}
            for reader in await self.send(encoded(beat), (each for each in unaware if each.change == change)):
                reader.presence = presence

    def _note(self, room: str, count: Count) -> None:
        self.counts[room] = count, time.monotonic() + self.lifetime

    def _total(self) -> tuple[int, dict[int, bool]]:
        self.counts = {room: heard for room, heard in self.counts.items() if heard[1] > time.monotonic()}
        players: dict[int, bool] = {}
        for count, _ in self.counts.values():
            for player, writing in count.players:
                players[player] = players.get(player, False) or writing
        return sum(count.watching for count, _ in self.counts.values()), players

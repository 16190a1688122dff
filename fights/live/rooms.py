"""A room is one fight's readers in one process.

A broadcast only says "look again". What is sent always comes from the database, so a lost message costs a reader
nothing but the wait for the next heartbeat, and a reader who falls behind is simply sent more later.
"""

import asyncio
import logging
import threading
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from channels.db import database_sync_to_async

from accounts.links import new_secret
from fights.live.news import Frame, FrameRenderer, encoded, news
from fights.live.presence import Count, Presence
from fights.live.readers import Reader, hand_out
from fights.live.talk import recent_html
from fights.models import Fight
from runtime import broadcast

HEARTBEAT_SECONDS = 15.0
PRESENCE_SECONDS = 0.5  # between counts of who is here, or a crowd's arrival would cost its size squared
RETRY_SECONDS = 2
READERS_FIRST_SECONDS = 0.1

logger = logging.getLogger(__name__)
rooms: dict[int, "Room"] = {}


class Room:
    def __init__(self, fight_id: int) -> None:
        self.fight_id, self.name = fight_id, new_secret()
        self.readers: set[Reader] = set()
        self.renderer = FrameRenderer()
        self.version_sent, self.has_sent = -1, threading.Condition()
        self.present = Presence(lifetime=2.5 * HEARTBEAT_SECONDS)
        self.reported: Count | None = None
        self.has_news, self.has_presence = asyncio.Event(), asyncio.Event()
        self.tasks = [asyncio.create_task(work()) for work in (self._keep_posted, self._keep_presence, self._beat)]
        broadcast.listen(_topic(fight_id), self._hear)

    def close(self) -> None:
        broadcast.stop_listening(_topic(self.fight_id), self._hear)
        for task in self.tasks:
            task.cancel()
        self._report()

    def stir(self, *_: object) -> None:
        self.has_news.set()
        self.has_presence.set()

    def _hear(self, message: broadcast.Message) -> None:
        if "room" not in message:
            self.has_news.set()
        elif message["room"] != self.name:
            if message["room"] not in self.present.counts:
                self.reported = None  # a newcomer has not heard from this room yet
            self.present.hear(message["room"], Count(message["watching"], tuple(message["players"])))
            self.has_presence.set()

    async def _beat(self) -> None:
        while True:
            await asyncio.sleep(HEARTBEAT_SECONDS)
            self.reported = None
            for reader in self.readers:
                reader.presence = None
            self.stir()

    async def _keep_posted(self) -> None:
        while await self.has_news.wait():
            self.has_news.clear()
            try:
                await self._send_news()
            except Exception:
                logger.exception("Could not update the readers of fight %s, and will try again", self.fight_id)
                await asyncio.sleep(RETRY_SECONDS)
                self.has_news.set()

    async def _send_news(self) -> None:
        readers = list(self.readers)  # before the fight is read, so that nobody is judged by an older one
        places: dict[tuple[int, int], list[Reader]] = defaultdict(list)
        for reader in readers:
            if not reader.is_backed_up:
                places[reader.change, reader.version].append(reader)
        fight, frames = await database_sync_to_async(self.renderer.run)(self.fight_id, list(places))

        for reader in readers:
            if fight is None or not reader.may_read(fight):
                self.readers.discard(reader)
                reader.backlog = asyncio.create_task(reader.shut_out())
        for place, frame in frames.items():
            for reader in await self._send(frame, places[place]):
                reader.change, reader.version = frame["change"], -1 if frame["more"] else frame["version"]
            if frame["more"]:
                self.has_news.set()
        with self.has_sent:
            self.version_sent = fight.version if fight else -1
            self.has_sent.notify_all()
        if fight and (unaware := [each for each in readers if each.player_id and each.remark != fight.last_remark]):
            talk = {"type": "talk", "html": await database_sync_to_async(recent_html)(fight)}
            for reader in await self._send(talk, unaware):
                reader.remark = fight.last_remark

    async def _keep_presence(self) -> None:
        """Says who else is here, when that changes and on every heartbeat."""
        while await self.has_presence.wait():
            self.has_presence.clear()
            self._report()
            watching, players = self.present.total()
            for_spectators: Frame = {"watching": watching}
            await self._send_presence(for_spectators, [each for each in self.readers if not each.player_id])
            await self._send_presence(for_spectators | {"players": players}, [e for e in self.readers if e.player_id])
            await asyncio.sleep(PRESENCE_SECONDS)

    async def _send_presence(self, presence: Frame, readers: list[Reader]) -> None:
        unaware = [reader for reader in readers if reader.presence != presence]
        for change in {reader.change for reader in unaware}:
            beat = {"type": "beat", "change": change, **presence}
            for reader in await self._send(beat, (each for each in unaware if each.change == change)):
                reader.presence = presence

    async def _send(self, frame: Frame, readers: Iterable[Reader]) -> list[Reader]:
        """Returns those who get it. One whose connection is full is passed over until that has drained."""
        ready = [reader for reader in readers if reader in self.readers and not reader.is_backed_up]
        for backlog in await hand_out(encoded(frame), ready):
            backlog.add_done_callback(self.stir)
        return ready

    def _report(self) -> None:
        players = sorted((reader.player_id, reader.is_writing) for reader in self.readers if reader.player_id)
        count = Count(len(self.readers) - len(players), tuple(players))
        self.present.hear(self.name, count)
        if self.reported != count:
            self.reported = count
            broadcast.tell(_topic(self.fight_id), room=self.name, watching=count.watching, players=count.players)


def enter(fight_id: int, reader: Reader) -> None:
    if fight_id not in rooms:
        rooms[fight_id] = Room(fight_id)
    rooms[fight_id].readers.add(reader)
    rooms[fight_id].stir()


def leave(fight_id: int, reader: Reader) -> None:
    if reader.backlog:
        reader.backlog.cancel()
    if room := rooms.get(fight_id):
        room.readers.discard(reader)
        room.has_presence.set()
        if not room.readers:
            rooms.pop(fight_id).close()


def recount(fight_id: int) -> None:
    if room := rooms.get(fight_id):
        room.has_presence.set()


def wake_rooms(fight_id: int, **signal: Any) -> None:
    broadcast.tell(_topic(fight_id))


def news_for_its_writer(fight: Fight, after: int) -> Frame:
    """Lets the room go first, since threads share one processor, and then takes its frame if that will do."""
    if room := rooms.get(fight.pk):
        with room.has_sent:
            room.has_sent.wait_for(lambda: room.version_sent >= fight.version, READERS_FIRST_SECONDS)
        frame = room.renderer.latest
        if (frame.get("after"), frame.get("version")) == (after, fight.version):
            return frame
    return news(fight, after)


def _topic(fight_id: int) -> str:
    return f"fight.{fight_id}"

"""A room is one fight's readers in one process.

A broadcast only says "look again". What is sent is always in the database, so a lost message costs a reader
nothing but the wait for the next heartbeat, and a reader who falls behind is simply sent more later.
"""

import asyncio
import logging
import threading
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable
from functools import partial
from time import thread_time
from typing import Any, Protocol

from accounts.links import new_secret
from accounts.sockets import THREADS
from fights.live.news import Frame, FrameRenderer, Place, encoded, fits, news_in_hand
from fights.live.presence import Presence
from fights.live.readers import Reader, hand_out, ready_for_readers
from fights.live.talk import recent_html
from fights.models import Fight
from runtime import broadcast
from runtime.rows import rows
from runtime.threads import FairThreads

HEARTBEAT_SECONDS = 15.0
RETRY_SECONDS = 2
READERS_FIRST_SECONDS = 0.1

NEARLY_THERE = 3  # changes behind. A reader who lacks more is served apart, and holds up nobody
CATCHING_UP = FairThreads("catch-up", threads=1, each=1, cost=thread_time)

logger = logging.getLogger(__name__)
rooms: dict[int, "Room"] = {}


class Addon(Protocol):
    """What an app keeps live beside the story. Each room has one of its own, which writes with the room's `send`."""

    def hear(self, reader: Reader, text: str) -> None:
        """A socket has said something that the room does not know."""

    def compare(self, fight: Fight) -> None:
        """The room has just read the fight, as it does when a reader comes, and on every heartbeat."""

    def wake(self) -> None:
        """Some process has called `wake_addons`."""


addons: list[Callable[["Room"], Addon]] = []  # an app adds its own, as it gets ready


class Room:
    def __init__(self, fight_id: int) -> None:
        self.fight_id, self.name = fight_id, new_secret()
        self.readers: set[Reader] = set()
        self.loop = asyncio.get_running_loop()
        self.in_hand: tuple[Frame, threading.Event] | None = None  # from a writer in this process, who waits for it
        self.latest: Frame | None = None
        self.version_heard, self.must_look = -1, False
        self.presence = Presence(_topic(fight_id), self.readers, self.send, lifetime=2.5 * HEARTBEAT_SECONDS)
        self.has_news, self.has_backlog = asyncio.Event(), asyncio.Event()
        self.addons = [make(self) for make in addons]
        self.tasks = [
            asyncio.create_task(self._keep_posted(self.has_news, self._send_news)),
            asyncio.create_task(self._keep_posted(self.has_backlog, self._send_backlog)),
            asyncio.create_task(self.presence.keep_readers_told()),
            asyncio.create_task(self._beat()),
        ]
        broadcast.listen(_topic(fight_id), self._hear)

    def close(self) -> None:
        broadcast.stop_listening(_topic(self.fight_id), self._hear)
        for task in self.tasks:
            task.cancel()
        self.presence.report()

    def look_again(self, *_: object) -> None:
        self.must_look = True
        self.has_news.set()
        self.has_backlog.set()
        self.presence.recount()

    def offer(self, frame: Frame, was_sent: threading.Event) -> None:
        self.in_hand, self.latest = (frame, was_sent), frame
        self.has_news.set()

    def _hear(self, message: broadcast.Message) -> None:
        if "version" in message:
            self.version_heard = max(self.version_heard, message["version"])
            self.has_news.set()
            self.has_backlog.set()
        elif "addons" in message:
            for addon in self.addons:
                addon.wake()
        elif "room" in message:
            self.presence.hear(message)
        else:
            self.look_again()

    async def _beat(self) -> None:
        while True:
            await asyncio.sleep(HEARTBEAT_SECONDS)
            self.presence.forget_what_was_said()
            self.look_again()

    async def _keep_posted(self, has_news: asyncio.Event, send: Callable[[], Awaitable[None]]) -> None:
        while await has_news.wait():
            has_news.clear()
            try:
                await send()
            except Exception:
                logger.exception("Could not update the readers of fight %s, and will try again", self.fight_id)
                await asyncio.sleep(RETRY_SECONDS)
                self.look_again()

    async def _send_news(self) -> None:
        """To those who are up to date, or nearly."""
        in_hand, self.in_hand = self.in_hand, None
        if in_hand:
            frame, was_sent = in_hand
            waiting = (reader for reader in self.readers if fits(frame, reader.change, reader.version))
            await self._bring(encoded(frame), Place(frame["change"], frame["version"]), waiting)
            was_sent.set()
        readers = [reader for reader in self.readers if not reader.is_catching_up]
        if self.must_look or any(reader.version < self.version_heard for reader in readers):
            self.must_look = False
            await self._look(readers, THREADS)

    async def _send_backlog(self) -> None:
        await self._look([reader for reader in self.readers if reader.is_catching_up], CATCHING_UP)

    async def _look(self, readers: list[Reader], threads: FairThreads) -> None:
        """`readers` were listed before the fight is read, so that nobody is judged by an older one."""
        if not readers:
            return
        places = self._by_place(readers)
        fight, frames = await threads.run(self.name, partial(_read_news, self.fight_id, list(places)))
        for reader in readers:
            if fight is None or not reader.may_read(fight):
                self.readers.discard(reader)
                reader.backlog = asyncio.create_task(reader.shut_out())
        for place, (text, reached) in frames.items():
            await self._bring(text, reached, (reader for reader in places[place] if reader.place == place))
        if fight is None:
            return
        for addon in self.addons:
            addon.compare(fight)
        for reader in readers:
            reader.is_catching_up = reader.version < fight.version
            if reader.is_catching_up and reader in self.readers and not reader.is_backed_up:
                self.has_backlog.set()
        if unaware := [each for each in readers if each.player_id and each.remark != fight.talk_version]:
            talk = {"type": "talk", "html": await threads.run(self.name, partial(recent_html, fight))}
            for reader in await self.send(encoded(talk), unaware):
                reader.remark = fight.talk_version

    async def _bring(self, text: str, reached: Place, readers: Iterable[Reader]) -> None:
        for reader in await self.send(text, readers):
            reader.change, reader.version = reached

    @staticmethod
    def _by_place(readers: Iterable[Reader]) -> dict[Place, list[Reader]]:
        places = defaultdict(list)
        for reader in readers:
            if not reader.is_backed_up:
                places[reader.place].append(reader)
        return places

    async def send(self, text: str, readers: Iterable[Reader]) -> list[Reader]:
        """Returns those who get it. One whose connection is full is passed over until that has drained."""
        ready = [reader for reader in readers if reader in self.readers and not reader.is_backed_up]
        for backlog in await hand_out(text, ready):
            backlog.add_done_callback(self.look_again)
        return ready


def enter(fight_id: int, reader: Reader) -> None:
    if fight_id not in rooms:
        rooms[fight_id] = Room(fight_id)
    rooms[fight_id].readers.add(reader)
    rooms[fight_id].look_again()


def leave(fight_id: int, reader: Reader) -> None:
    if reader.backlog:
        reader.backlog.cancel()
    if room := rooms.get(fight_id):
        room.readers.discard(reader)
        room.presence.recount()
        if not room.readers:
            rooms.pop(fight_id).close()


def recount(fight_id: int) -> None:
    if room := rooms.get(fight_id):
        room.presence.recount()


def tell_addons(fight_id: int, reader: Reader, text: str) -> None:
    if (room := rooms.get(fight_id)) and reader in room.readers:
        for addon in room.addons:
            addon.hear(reader, text)


def wake_addons(fight_id: int) -> None:
    broadcast.tell(_topic(fight_id), addons=True)


def wake_rooms(fight: Fight, **signal: Any) -> None:
    """A post goes from its writer's hands to the room in this process. All else is read from the database."""
    if not (fight.written and fight.setup_version < fight.version):
        broadcast.tell(_topic(fight.pk))
        return
    was_sent = threading.Event()
    if room := rooms.get(fight.pk):
        room.loop.call_soon_threadsafe(room.offer, news_in_hand(fight), was_sent)
    broadcast.tell(_topic(fight.pk), version=fight.version)
    if room:
        was_sent.wait(READERS_FIRST_SECONDS)  # threads share one processor, and the writer's own reply can wait


def news_for_a_reply(fight: Fight, place: Place) -> Frame:
    """The room's own frame, if that will do."""
    room = rooms.get(fight.pk)
    if room and (frame := room.latest) and frame["version"] == fight.version and fits(frame, *place):
        return frame
    has_the_rest = fight.written and place.change == fight.last_change - len(fight.written)
    renderer = FrameRenderer(fight, fight.written) if has_the_rest else FrameRenderer.since(fight, place.change)
    return renderer.frame(place)


def _read_news(fight_id: int, places: list[Place]) -> tuple[Fight | None, dict[Place, tuple[str, Place]]]:
    """The fight as it is now. For each place that is behind it, a frame and the place that this leads to."""
    fight = next(map(ready_for_readers, rows(Fight, "id = %s", fight_id)), None)
    behind = [place for place in places if fight and place.version < fight.version]
    if not (fight and behind):
        return fight, {}
    renderer = FrameRenderer.since(fight, min(behind).change)
    is_whole = renderer.reach == fight.last_change
    return fight, {
        place: (encoded(renderer.frame(place)), Place(renderer.reach, fight.version if is_whole else place.version))
        for place in behind
        if is_whole or place.change < renderer.reach
    }


def _topic(fight_id: int) -> str:
    return f"fight.{fight_id}"

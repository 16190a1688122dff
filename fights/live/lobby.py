"""The socket that keeps the lists live."""

import asyncio
from contextlib import suppress
from typing import Any

from django.db import transaction

from fights.core import listing
from fights.live.consumer import Consumer
from runtime import broadcast

HEARTBEAT_SECONDS = 30.0
REST_SECONDS = 2.0  # after each frame, so that a burst of challenges costs a reader one look
SETTINGS_TOPIC = "settings"


class ListeningSocket(Consumer):
    """Runs `attend` while it is open, and sets `has_news` at each broadcast on its topic."""

    topic: str

    async def attend(self) -> None:
        raise NotImplementedError

    async def accept(self, *args: Any, **kwargs: Any) -> None:
        await super().accept(*args, **kwargs)
        self.has_news = asyncio.Event()
        broadcast.listen(self.topic, self._hear)
        self.attending = asyncio.create_task(self.attend())

    def clean_up(self) -> None:
        if hasattr(self, "attending"):
            broadcast.stop_listening(self.topic, self._hear)
            self.attending.cancel()

    def _hear(self, message: broadcast.Message) -> None:
        self.has_news.set()


class LobbySocket(ListeningSocket):
    """It only ever says "look again", since what is listed differs by reader."""

    topic = listing.TOPIC

    async def attend(self) -> None:
        while True:
            self.has_news.clear()
            await self.send('{"type": "look"}')
            await asyncio.sleep(REST_SECONDS)
            with suppress(TimeoutError):
                async with asyncio.timeout(HEARTBEAT_SECONDS):
                    await self.has_news.wait()


class BracketSocket(LobbySocket):
    """Its address is a tournament's topic, which only that tournament's pages give out."""

    async def connect(self) -> None:
        self.topic = str(self.scope["url_route"]["kwargs"]["topic"])
        await super().connect()


def tell_of_settings(**signal: Any) -> None:
    transaction.on_commit(lambda: broadcast.tell(SETTINGS_TOPIC))
    listing.announce_to_lobby()

"""The socket that keeps the lists live, and the adults-only notice as it stands before a spectator's socket."""

import asyncio
from contextlib import suppress
from typing import Any

from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django.db import transaction

from accounts.models import SiteSettings
from fights.core import listing
from fights.live.sockets import SpectatorSocket
from fights.models import Fight
from runtime import broadcast

HEARTBEAT_SECONDS = 30.0
REST_SECONDS = 2.0  # after each frame, so that a burst of challenges costs a reader one look
SETTINGS_TOPIC = "settings"


class ListeningSocket(AsyncWebsocketConsumer):
    """Runs `attend` while it is open, and sets `has_news` at each broadcast on its topic."""

    channel_layer_alias = "none"  # the process has one channel for all its sockets
    topic: str

    async def attend(self) -> None:
        raise NotImplementedError

    async def accept(self, *args: Any, **kwargs: Any) -> None:
        await super().accept(*args, **kwargs)
        self.has_news = asyncio.Event()
        broadcast.listen(self.topic, self._hear)
        self.attending = asyncio.create_task(self.attend())

    async def websocket_disconnect(self, message: Any) -> None:
        if hasattr(self, "attending"):
            broadcast.stop_listening(self.topic, self._hear)
            self.attending.cancel()
        await super().websocket_disconnect(message)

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


class GeneralSocket(SpectatorSocket):
    """A spectator's usual socket, which never carries a mature fight."""

    def find_fight(self, **route: Any) -> Fight | None:
        fight = super().find_fight(**route)
        return fight if fight and self.may_read(fight) else None

    def may_read(self, fight: Fight) -> bool:
        return super().may_read(fight) and not fight.is_mature


class AdultSocket(SpectatorSocket, ListeningSocket):
    """To ask for it is to say that one is an adult. A program has no other way to pass the notice."""

    topic = SETTINGS_TOPIC

    def find_fight(self, **route: Any) -> Fight | None:
        return super().find_fight(**route) if _allows_mature() else None

    async def attend(self) -> None:
        while await database_sync_to_async(_allows_mature)():
            await self.has_news.wait()
            self.has_news.clear()
        await self.shut_out()


def tell_of_settings(**signal: Any) -> None:
    transaction.on_commit(lambda: broadcast.tell(SETTINGS_TOPIC))
    listing.announce_to_lobby()


def _allows_mature() -> bool:
    return SiteSettings.current().allows_mature

from contextlib import suppress
from typing import Any

from channels.db import database_sync_to_async
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.db.models import Q
from django.http import QueryDict

from fights.core.numbers import whole_number
from fights.core.reading import mark_read
from fights.live import rooms
from fights.live.readers import Reader
from fights.models import Fight

SHUT_OUT = 4404  # the page does not reconnect after this close code


class FightSocket(AsyncWebsocketConsumer, Reader):
    channel_layer_alias = "none"  # the process has one channel for all its sockets
    fight_id = 0

    def find_fight(self, **route: Any) -> Fight | None:
        raise NotImplementedError

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """Channels would keep a second task for every socket, to hear a channel layer that we do not have."""
        self.scope, self.base_send = scope, send
        with suppress(StopConsumer):
            while True:
                await self.dispatch(await receive())

    async def connect(self) -> None:
        fight = await database_sync_to_async(self.find_fight)(**self.scope["url_route"]["kwargs"])
        if fight is None:
            await self.close()
            return
        after = whole_number(QueryDict(self.scope["query_string"]).get("after")) or 0
        self.fight_id, self.change = fight.pk, min(after, fight.last_change)
        await self.accept()
        rooms.enter(fight.pk, self)

    async def disconnect(self, code: int) -> None:
        rooms.leave(self.fight_id, self)

    async def deliver(self, text: str) -> None:
        await self.send(text)

    async def shut_out(self) -> None:
        await self.close(SHUT_OUT)


class PlayerSocket(FightSocket):
    def find_fight(self, **route: Any) -> Fight | None:
        user = self.scope["user"]
        if user is None or not user.is_authenticated:
            return None
        self.player_id = user.pk
        return Fight.objects.filter(Q(seats__player=user.pk) | Q(referee=user.pk), pk=route["fight_id"]).first()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        """A page says `writing`, `idle`, or `read 12`. None of it changes the fight."""
        word, _, number = (text_data or "").partition(" ")
        if word in ("writing", "idle") and self.is_writing != (word == "writing"):
            self.is_writing = not self.is_writing
            rooms.recount(self.fight_id)
        elif word == "read" and self.player_id and (post := whole_number(number)):
            await database_sync_to_async(mark_read)(fight_id=self.fight_id, player_id=self.player_id, number=post)


class SpectatorSocket(FightSocket):
    def find_fight(self, **route: Any) -> Fight | None:
        self.secret = route["secret"]
        return Fight.objects.filter(watch_secret=self.secret).first()

    def may_read(self, fight: Fight) -> bool:
        return bool(fight.watch_secret == self.secret)


class NoSuchSocket(AsyncWebsocketConsumer):
    channel_layer_alias = "none"  # the process has one channel for all its sockets

    async def connect(self) -> None:
        await self.close()

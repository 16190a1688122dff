"""A fight's sockets: a player's, and a spectator's on either side of the adults-only notice."""

from functools import partial
from time import thread_time
from typing import Any

from django.db.models import QuerySet
from django.http import QueryDict

from accounts.models import Player, SiteSettings
from accounts.sockets import SHUT_OUT, THREADS
from fights.core.access import involving
from fights.core.numbers import whole_number
from fights.core.reading import mark_read
from fights.live import rooms
from fights.live.consumer import Consumer
from fights.live.lobby import SETTINGS_TOPIC, ListeningSocket
from fights.live.readers import Reader
from fights.models import Fight
from runtime.threads import FairThreads

# Apart from the rest, since a write can wait a long time for the database's lock.
WRITING = FairThreads("bookmark", threads=1, each=1, cost=thread_time, free_seconds=0.02)


class FightSocket(Consumer, Reader):
    fight_id = 0
    secret: str  # of a spectator's link

    def fights_allowed(self, route: dict[str, Any]) -> QuerySet[Fight]:
        raise NotImplementedError

    async def connect(self) -> None:
        found = await THREADS.run(self.player_id or self.scope["path"], self._find_fight)
        if found is None:
            await self.close()
            return
        self.fight_id, last_change = found
        asked = QueryDict(self.scope["query_string"])
        self.change = min(whole_number(asked.get("after")) or 0, last_change)
        self.login_id, self.audience = self.scope["player_id"], whole_number(asked.get("audience"))
        self.is_catching_up = last_change - self.change > rooms.NEARLY_THERE
        await self.accept()
        rooms.enter(self.fight_id, self)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        rooms.tell_addons(self.fight_id, self, text_data or "")

    def clean_up(self) -> None:
        super().clean_up()
        rooms.leave(self.fight_id, self)

    async def deliver(self, text: str) -> None:
        await self.base_send({"type": "websocket.send", "text": text})

    async def shut_out(self) -> None:
        await self.close(SHUT_OUT)

    def _find_fight(self) -> tuple[int, int] | None:
        return self.fights_allowed(self.scope["url_route"]["kwargs"]).values_list("pk", "last_change").first()


class PlayerSocket(FightSocket):
    async def connect(self) -> None:
        self.player_id = self.scope["player_id"]
        await (super().connect() if self.player_id else self.close())

    def fights_allowed(self, route: dict[str, Any]) -> QuerySet[Fight]:
        return Fight.objects.filter(involving(self.player_id or 0), pk=route["fight_id"])

    def may_read(self, fight: Fight) -> bool:
        """Only a judge can leave a fight and stay on the site."""
        return not fight.judge_secret or fight.admits(Player(pk=self.player_id))

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        """A page says `writing`, `idle`, or `read 12`. None of it changes the fight."""
        word, _, number = (text_data or "").partition(" ")
        if word in ("writing", "idle") and self.is_writing != (word == "writing"):
            self.is_writing = not self.is_writing
            rooms.recount(self.fight_id)
        elif word == "read" and self.player_id and (post := whole_number(number)):
            mark = partial(mark_read, fight_id=self.fight_id, player_id=self.player_id, number=post)
            await WRITING.run(self.player_id, mark)
        else:
            await super().receive(text_data)


class SpectatorSocket(FightSocket):
    """The usual one, which never carries a mature fight."""

    def fights_allowed(self, route: dict[str, Any]) -> QuerySet[Fight]:
        self.secret = route["secret"]
        return Fight.objects.filter(watch_secret=self.secret, is_mature=False)

    def may_read(self, fight: Fight) -> bool:
        return fight.watch_secret == self.secret and not fight.is_mature


class AdultSocket(FightSocket, ListeningSocket):
    """To ask for it is to say that one is an adult. A program has no other way to pass the notice."""

    topic = SETTINGS_TOPIC

    def fights_allowed(self, route: dict[str, Any]) -> QuerySet[Fight]:
        self.secret = route["secret"]
        return Fight.objects.filter(watch_secret=self.secret) if _allows_mature() else Fight.objects.none()

    def may_read(self, fight: Fight) -> bool:
        return fight.watch_secret == self.secret

    async def attend(self) -> None:
        while await THREADS.run(self.topic, _allows_mature):
            await self.has_news.wait()
            self.has_news.clear()
        await self.shut_out()


def _allows_mature() -> bool:
    return SiteSettings.current().allows_mature

"""A room's audience. However large the crowd, it costs one transaction and one frame for each reader, each second."""

import asyncio
import logging
import re
from collections import defaultdict
from contextlib import suppress
from functools import partial

from accounts.sockets import THREADS
from fights.community.audience.changes import UNWELCOME
from fights.community.audience.models import Feeling
from fights.community.audience.news import AudienceNews
from fights.community.audience.reactions import Choice, react
from fights.core.loading import load_fight
from fights.live.news import encoded
from fights.live.readers import Reader, ready_for_readers
from fights.live.rooms import Room
from fights.live.sockets import WRITING
from fights.models import Fight
from runtime.limits import Limit, TooFast

BATCH_SECONDS = 1.0
MESSAGE = re.compile(rf"react (on|off) ([0-9]{{1,9}}) ({'|'.join(Feeling.values)})")

logger = logging.getLogger(__name__)
working: set[asyncio.Task[None]] = set()  # a task outlives its room until the last reactions are stored


class LiveAudience:
    def __init__(self, room: Room) -> None:
        self.room = room
        self.choices: dict[Choice, bool] = {}
        self.has_work = self.is_working = False

    def hear(self, reader: Reader, text: str) -> None:
        """A page says `react on 12 fire`, or `react off 12 fire`."""
        if reader.login_id and (said := MESSAGE.fullmatch(text)):
            self.choices[Choice(reader.login_id, int(said[2]), said[3])] = said[1] == "on"
            self.wake()

    def compare(self, fight: Fight) -> None:
        if fight.audience_version and self._behind(fight.audience_version):
            self.wake()

    def wake(self) -> None:
        self.has_work = True
        if not self.is_working:
            self.is_working = True
            working.add(task := asyncio.create_task(self._work()))
            task.add_done_callback(working.discard)

    async def _work(self) -> None:
        """A quiet room acts at once. Whatever comes during the rest that follows is the next batch."""
        while self.has_work:
            self.has_work = False
            try:
                await self._store()
                await self._send_news()
            except Exception:
                logger.exception("Could not update the audience of fight %s", self.room.fight_id)
            await asyncio.sleep(BATCH_SECONDS)
        self.is_working = False

    async def _store(self) -> None:
        choices, self.choices = self.choices, {}
        if not choices:
            return
        refusals = dict.fromkeys((each.player_id for each in choices), "That was not saved. Try again in a moment.")
        try:
            refusals = await WRITING.run(self, partial(_react_within_limits, self.room.fight_id, choices))
        finally:
            for reader in [each for each in self.room.readers if each.login_id in refusals]:
                undone = [[*each[1:], not is_on] for each, is_on in choices.items() if each[0] == reader.login_id]
                refusal = {"type": "reaction refused", "why": refusals[reader.login_id or 0], "undone": undone}
                await self.room.send(encoded(refusal), [reader])

    async def _send_news(self) -> None:
        versions = {reader: reader.audience for reader in self.room.readers if reader.audience is not None}
        if not versions:
            return
        if not (found := await THREADS.run(self, partial(_read, self.room.fight_id, min(versions.values())))):
            return
        (fight, news), groups = found, defaultdict(list)
        for reader, version in versions.items():
            if version < news.version and reader.may_read(fight):
                groups[version, news.unheard_by(reader.login_id)].append(reader)
        for place, readers in groups.items():
            for reader in await self.room.send(encoded(news.frame(*place)), readers):
                reader.audience = news.version

    def _behind(self, version: int) -> bool:
        return any(reader.audience is not None and reader.audience < version for reader in self.room.readers)


def _react_within_limits(fight_id: int, choices: dict[Choice, bool]) -> dict[int, str]:
    """Returns why, for each player who was refused. None of that player's choices is stored."""
    refusals = {}
    for choice in choices:
        try:
            Limit.REACTIONS.spend(choice.player_id)
        except TooFast as refusal:
            refusals[choice.player_id] = str(refusal)
    with suppress(Fight.DoesNotExist):
        if allowed := {choice: is_on for choice, is_on in choices.items() if choice.player_id not in refusals}:
            refusals |= dict.fromkeys(react(fight_id, allowed), UNWELCOME)
    return refusals


def _read(fight_id: int, since: int) -> tuple[Fight, AudienceNews] | None:
    try:
        fight = ready_for_readers(load_fight(fight_id))
    except Fight.DoesNotExist:
        return None
    return (fight, AudienceNews(fight, since)) if since < fight.audience_version else None

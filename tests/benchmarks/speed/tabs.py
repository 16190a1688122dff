"""A fight's open pages. A tab sends what static/js does, so a change there needs its like here.

The fights are Ego Duels. A writer stops a few times in a turn, and each time their words suggest another move, which
is drawn with its chance. The first release has no cues there and folds its odds away, so it only redraws.
"""

import asyncio
import json
import re
import secrets
import time
from html import unescape
from ipaddress import IPv4Address
from itertools import count, cycle

from tests.benchmarks.speed.forms import buttons, form_with, inputs
from tests.benchmarks.speed.prose import PROSE
from tests.benchmarks.speed.sockets import Reader, open_all
from tests.benchmarks.speed.web import CSRF, HTMX, Browser, Failed, cookies

UPDATE_PAUSE = 0.12  # liveforms.js
DRAFT_PAUSE = 0.2  # drafts.js waits longer, but it too comes after the rest
POLL_SECONDS, FIRST_RELEASE_POLL_SECONDS = 60, 20  # notices.js
DRAFTS, REDRAWS = 12, 3  # in a turn
CUES = {"taunt": "I taunt you and sneer.", "wait": "I wait, and do nothing.", "attack": "I swing at your head."}
TEXT_BOX = r'<textarea\b[^>]*\sname="text"'

addresses = (IPv4Address("198.18.0.1") + number for number in count())


def new_household():
    """The header by which a proxy tells its clients apart, so that each has rate limits of its own."""
    return {"X-Forwarded-For": str(next(addresses))}


def data(html, element, name):
    found = re.search(rf'<[^<>]*\bid="{element}"[^<>]*\bdata-{name}="(\d+)"', html)
    return found and int(found[1])


class Spectator(Reader):
    def __init__(self, address, change, identity=None):
        super().__init__(address, new_household() | (identity or {}))
        self.change = change

    def hear(self, text):
        self.is_ready.set()
        if (frame := json.loads(text))["type"] == "news":
            self.change = frame["change"]


class Tab(Reader):
    """A player's page, and its socket. Unless `follows_up` is off, it answers news as the scripts do."""

    def __init__(self, ports, pk, session):
        self.path, self.session, self.ports = f"/fights/{pk}/", session, ports
        self.identity = cookies(session) | new_household()
        self.browser = Browser(ports, self.identity)
        self.name, self.text, self.follows_up = secrets.token_hex(8), "", True
        self.saving, self.sending, self.errands, self.faults = asyncio.Lock(), asyncio.Lock(), set(), []
        self.cues = cycle(CUES.items())
        self.update_at, self.counted_at, self.posts_sent = None, -POLL_SECONDS, 0

    async def load(self):
        html = (await self.browser.get(self.path)).text
        self.change, self.version = data(html, "posts", "change"), data(html, "posts", "version")
        self.base, self.desk = data(html, "own", "draft-revision"), data(html, "desk", "version")
        self.shown, self.reported = max(map(int, re.findall(r'id="post-(\d+)"', html))), 0
        self.is_first_release = 'id="part-' not in html  # whose scripts send more after a post
        self.poll_seconds = FIRST_RELEASE_POLL_SECONDS if self.is_first_release else POLL_SECONDS
        self._take_composer(html)
        super().__init__(f"ws://127.0.0.1:{self.ports[0]}{self.path}socket?after={self.change}", self.identity)
        await self.open()

    async def type(self):
        """A few more words. The first release's page said `writing` at every key, and is spared that here."""
        if not self.text:
            self.say("writing")
        self.text = PROSE[: len(self.text) + len(PROSE) // DRAFTS]
        await self.save_draft()

    async def save_draft(self):
        async with self.saving:
            form = self.form | {"text": self.text, "tab": self.name, "base": self.base}
            self.base = json.loads((await self.fetch(f"{self.path}draft/", form)).text)["revision"]

    async def change_the_move(self):
        if self.is_first_release or not self.is_due:  # under load, a page may not have heard of its turn yet
            await self.redraw()
            return
        async with self.sending:
            shown = [value for name, values in self.form.items() if name.endswith(".action") for value in values]
            cue = next(words for action, words in self.cues if action not in shown)
            reply = await self._send({"update": 1, "text": f"{self.text} {cue}"}, path="cue/", expect=(200, 409))
        if reply.status == 409:  # the page was behind, and is about to be drawn anyway
            return
        if 'id="desk"' not in reply.text:
            raise Failed(f"The words suggested no other move: {reply.text[:200]}")
        self._swap(reply.text)

    async def ask_for_the_odds(self):
        move = {name: values for name, values in self.form.items() if name.startswith(("seat", "seen", "move"))}
        await self.fetch(f"{self.path}odds/", move)

    async def redraw(self):
        async with self.sending:
            posts_sent = self.posts_sent
            reply = await self._send({"update": 1})
            if posts_sent == self.posts_sent:  # a post takes the place of a redraw that is under way
                self._swap(reply.text)

    async def move(self, text=PROSE):
        self.text, self.posts_sent = text, self.posts_sent + 1
        self.posting = asyncio.ensure_future(self._send({"do": "move"}, {"HX-Trigger": "composer"}))
        reply = await self.posting
        if "number" not in json.loads(reply.headers.get("hx-trigger-after-swap", "{}")).get("posted", {}):
            raise Failed(f"A move was refused: {re.findall(r'role=.alert.>([^<]+)', reply.text)}")
        self.text = ""
        self._swap(reply.text, is_own_post=True)
        self.say("idle")
        if self.is_first_release:
            self._follow_up(self._save_the_empty_box)
        elif self.base:
            self.base += 1

    async def count_notices(self):
        self.counted_at = time.monotonic()
        await self.fetch("/notices/count/", {"fight": self.path.split("/")[2]})

    async def poll(self):
        if time.monotonic() - self.counted_at > self.poll_seconds - 1:
            await self.count_notices()

    async def report_read(self):
        self.say(f"read {self.shown}")
        self.reported = self.shown

    async def fetch(self, path, form, **how):
        return await self.browser.post(path, form, {"X-CSRFToken": CSRF}, **how)

    def hear(self, text):
        self.is_ready.set()
        frame = json.loads(text)
        if frame["type"] == "news":
            self._apply(frame)
        if frame["type"] != "talk":
            if self.shown > self.reported:
                self._follow_up(self.report_read)
            self._refresh_if_behind()

    async def _send(self, button, headers=None, path="", **how):
        place = {"after": self.change, "version": self.version, "desk": self.desk, "tab": self.name, "base": self.base}
        headers = HTMX | {"HX-Target": "desk"} | (headers or {})
        return await self.browser.post(
            self.path + path, self.form | {"text": self.text} | place | button, headers, **how
        )

    def _swap(self, html, is_own_post=False):
        self._take_composer(html)
        if news := re.search(r'<(script|div) id="news"[^>]*>(.*?)</\1>', html, re.S):
            self._apply(json.loads(news[2] if news[1] == "script" else unescape(news[2])))
        if (version := data(html, "desk", "version")) not in (None, self.desk):
            self.desk = version
            if self.is_first_release or not is_own_post:
                self._follow_up(self.count_notices)
        if "data-to-fetch" in html:
            self._follow_up(self.ask_for_the_odds)
        self._refresh_if_behind()

    def _take_composer(self, html):
        if form := form_with(html, TEXT_BOX):
            self.form, self.is_due = inputs(form), ("do", "move") in buttons(form)

    def _apply(self, frame):
        if frame["after"] <= self.change and frame["version"] >= self.version:
            self.shown = max([self.shown, *(post["number"] for post in frame["posts"])])
            self.change = max(self.change, frame["change"])
            self.version = self.version if frame["more"] else frame["version"]

    def _refresh_if_behind(self):
        if self.follows_up and self.desk < self.version:
            if self.update_at is None:
                self._follow_up(self._update)
            self.update_at = time.monotonic() + UPDATE_PAUSE

    async def _update(self):
        """The first release's page goes ahead even if a reply has brought the desk up to date meanwhile."""
        while time.monotonic() < self.update_at or self.sending.locked() or self._is_posting:
            await asyncio.sleep(UPDATE_PAUSE)
        self.update_at = None
        if self.is_first_release or self.desk < self.version:
            await self.redraw()

    @property
    def _is_posting(self):
        return self.posts_sent and not self.posting.done()

    async def _save_the_empty_box(self):
        await asyncio.sleep(DRAFT_PAUSE)
        await self.save_draft()

    def _follow_up(self, errand):
        if self.follows_up:
            self.errands.add(task := asyncio.create_task(errand()))
            task.add_done_callback(self._finished)

    def _finished(self, task):
        self.errands.discard(task)
        if not task.cancelled() and task.exception():
            self.faults.append(task.exception())

    def leave(self):
        self.close()
        self.browser.close()
        for task in self.errands:
            task.cancel()


class Table:
    """A fight, with both its players' pages and any spectators' sockets, spread over the site's processes."""

    def __init__(self, site, fight):
        self.fight, self.spectators = fight, []
        self.ports = site.ports[:: 1 if fight["pk"] % 2 else -1]

    async def open(self, sockets=2):
        seats = zip(self.fight["sessions"], (self.ports, self.ports[::-1]), strict=True)
        self.tabs = [Tab(ports, self.fight["pk"], session) for session, ports in seats]
        for tab in self.tabs:
            await tab.load()
        self.writer = next(tab for tab in self.tabs if tab.is_due)
        await self.admit(sockets - 2)
        return self

    async def admit(self, spectators):
        change = self.writer.change
        self.spectators += await open_all([Spectator(self.watch_address(n, change), change) for n in range(spectators)])

    def watch_address(self, number, after):
        return (
            f"ws://127.0.0.1:{self.ports[number % len(self.ports)]}/watch/{self.fight['secret']}/socket?after={after}"
        )

    @property
    def readers(self):
        return self.tabs + self.spectators

    @property
    def waiter(self):
        return next(tab for tab in self.tabs if tab is not self.writer)

    async def move(self, text=PROSE):
        mover, self.writer = self.writer, self.waiter
        await mover.move(text)

    async def take_a_turn(self):
        for number in range(1, DRAFTS + 1):
            await self.writer.type()
            if number % (DRAFTS // REDRAWS) == 0:
                await self.writer.change_the_move()
        await self.move()

    async def settled(self):
        """Waits until every reader has the news and both pages have sent all that follows. Raises what went wrong."""
        for _ in range(3000):
            self.check()
            if len({reader.change for reader in self.readers}) == 1 and not any(tab.errands for tab in self.tabs):
                return
            await asyncio.sleep(0.02)
        raise Failed("A page never caught up with its fight.")

    def check(self):
        for reader in self.readers:
            reader.check_open()
        for tab in self.tabs:
            if tab.faults:
                raise tab.faults[0]

    def close(self):
        for tab in self.tabs:
            tab.leave()
        for spectator in self.spectators:
            spectator.close()
        self.spectators = []


async def each(tables, action, at_once=4):
    """Enough at once to keep a server busy, and too few to make a queue."""
    waiting = iter(tables)

    async def work():
        for table in waiting:
            await action(table)

    await asyncio.gather(*(work() for _ in range(at_once)))


async def opened(site, fights, sockets=2):
    tables = [Table(site, fight) for fight in fights]
    await each(tables, lambda table: table.open(sockets))
    await each(tables, Table.settled)
    return tables


def close(tables):
    for table in tables:
        table.close()

"""A move to 1,000 readers while they react, and while they do not."""

import asyncio
import json
import time
from itertools import cycle
from statistics import mean, median

from tests.benchmarks.speed.delivery import delivery_ms
from tests.benchmarks.speed.figures import report
from tests.benchmarks.speed.processes import quiet
from tests.benchmarks.speed.sockets import open_all
from tests.benchmarks.speed.tabs import Spectator, Table
from tests.benchmarks.speed.web import Failed, cookies

PACES = {"none react": None, "each every 5 seconds": 5, "each every second": 1}
BETWEEN_MOVES = 0.3  # seconds, so that the moves fall at every point in the server's batches
TICK = 0.005
FEELINGS = ("applause", "fire", "laugh", "gasp", "ouch", "love")


class Fan(Spectator):
    """A spectator who has given a name."""

    def __init__(self, address, change, session):
        super().__init__(f"{address}&audience=0", change, cookies(session))
        self.feelings, self.given, self.tallies = cycle(FEELINGS), set(), {}

    def react(self, number):
        feeling = next(self.feelings)
        self.given.add((number, feeling))
        self.say(f"react on {number} {feeling}")

    def hear(self, text):
        super().hear(text)
        if '"tallies"' in text:
            self.tallies |= json.loads(text)["tallies"]


async def measure(bench):
    readers, rounds, moves = bench.size((1000, 3, 8), tiny=(6, 1, 2))
    for name, code in bench.codes.items():
        if not (code / "fights/community/audience").exists():
            continue
        with bench.setup.serving(bench.live_fights(), code) as site:
            fight, *others = site.facts["fights"]
            table = await Table(site, fight).open()
            sessions, change = [each for other in others for each in other["sessions"]][:readers], table.writer.change
            fans = [Fan(table.watch_address(n, change), change, session) for n, session in enumerate(sessions)]
            table.spectators = await open_all(fans)
            ms = {pace: [] for pace in PACES}
            await delivery_ms(table)
            for _ in range(rounds):
                for pace, seconds in PACES.items():
                    await quiet(site.pids, 1.2)
                    ms[pace] += await moves_amid(table, seconds, moves)
            await quiet(site.pids, 2)
            given = check_all_counted(fans)
            table.close()
        title = f"A move to {readers:,} readers on {name}, who gave {given:,} reactions"
        for average in (median, mean):
            report(f"{title}: {average.__name__} of {rounds * moves}", "ms", {k: average(v) for k, v in ms.items()})


async def moves_amid(table, seconds, moves):
    reacting, ms = seconds and asyncio.create_task(keep_reacting(table, seconds)), []
    for _ in range(moves):
        await asyncio.sleep(BETWEEN_MOVES)
        ms.append(await delivery_ms(table))
    if reacting:
        reacting.cancel()
    return ms


async def keep_reacting(table, seconds):
    """To the latest post, evenly spread, however slow the server is."""
    fans, started, sent = cycle(table.spectators), time.monotonic(), 0
    while True:
        while sent < (time.monotonic() - started) * len(table.spectators) / seconds:
            next(fans).react(table.writer.shown)
            sent += 1
        await asyncio.sleep(TICK)


def check_all_counted(fans):
    given = sum(len(fan.given) for fan in fans)
    counted = {sum(int(n) for tally in fan.tallies.values() for n in tally["figures"].split()) for fan in fans}
    if counted != {given}:
        raise Failed(f"{given} reactions were given, but readers were shown {sorted(counted)[:5]}.")
    return given

"""The most live fights that a site holds with 19 moves in 20 answered within a second.

The load is open: each request starts at its appointed time, however many others wait.
"""

import asyncio
import math
import time
from contextlib import closing
from random import Random
from statistics import median

from tests.benchmarks.speed.figures import p95, report
from tests.benchmarks.speed.processes import cpu_seconds, quiet
from tests.benchmarks.speed.tabs import DRAFTS, REDRAWS, Table, close, each, opened
from tests.benchmarks.speed.web import Failed

SOCKETS, MINUTE, SLOW_MS = 5, 60, 1000
FIRST_TRY = 0.7  # of the fights that would keep the site busy all the time
STRIDE, COARSE, FINE = 1.3, 1.2, 1.1  # each a ratio between two sizes
STEPS = 3  # the time for a search, in whole steps
HEARTBEATS = 0.3  # cores: hundreds of open fights never leave a server wholly idle
FAULTS = (Failed, OSError, EOFError)  # a timeout is an OSError


async def measure(bench):
    seconds, held = bench.options.seconds or bench.size(12, tiny=4), {}
    for name, code in bench.codes.items():
        print(f"Live fights on {name}, for {seconds:g} s each")
        with bench.setup.serving(bench.live_fights(), code) as site, closing(Load(site, bench, seconds)) as load:
            guess = FIRST_TRY * MINUTE * await load.turns_a_second()
            if bench.options.fights:
                await load.holds(bench.options.fights)
                continue
            most_seconds = STEPS * seconds
            passed, failed = await search(load.holds, guess, len(site.facts["fights"]), most_seconds)
        print(f"  highest that passed: {passed or 'none'}; lowest that failed: {failed or 'none'}")
        held[name] = passed
    if held:
        report("Live fights held", "", held)


async def search(holds, guess, most, seconds):
    """Strides up or down until one size has passed and one has failed. Halves the gap, and again if there is time."""
    passed, failed, end = 0, math.inf, time.monotonic() + seconds
    while passed < (size := max(1, min(round(guess), most))) < failed:
        if await holds(size):
            passed = size
        else:
            failed = size
        if not passed:
            guess = size / STRIDE
        elif failed == math.inf:
            guess = size * STRIDE
        elif failed / passed > (FINE if time.monotonic() < end else COARSE):
            guess = math.sqrt(passed * failed)
        else:
            break
    return passed, None if failed == math.inf else failed


class Load:
    """The fights that are open on a site. They stay open from one step to the next, since opening them is slow."""

    def __init__(self, site, bench, seconds):
        self.site, self.bench, self.seconds, self.tables = site, bench, seconds, []

    async def resize(self, size):
        fights = self.site.facts["fights"]
        if not 0 < size <= len(fights):
            raise SystemExit(f"Choose from 1 to {len(fights)} fights.")
        close(self.tables[size:])
        self.tables = self.tables[:size] + await opened(self.site, fights[len(self.tables) : size], SOCKETS)
        await quiet(self.site.pids, cores=HEARTBEATS)

    async def turns_a_second(self):
        """With no pauses. It is rough, and also warms the site up."""
        await self.resize(self.bench.size(12, tiny=2))
        started = time.monotonic()
        await each(self.tables, Table.take_a_turn)
        rate = len(self.tables) / (time.monotonic() - started)
        await each(self.tables, Table.settled)
        return rate

    async def holds(self, size):
        await self.resize(size)
        step = Step(self.site, self.tables, self.seconds, self.bench.size(MINUTE, tiny=5))
        has_passed = await step.passes()
        if step.faults:  # the pages may be in any state
            self.close()
        return has_passed

    def close(self):
        close(self.tables)
        self.tables = []


class Step:
    def __init__(self, site, tables, seconds, minute):
        self.site, self.tables, self.seconds = site, tables, seconds
        self.moves_ms, self.faults, self.lag = [], [], 0
        random, self.plan = Random(len(tables)), []
        habits = [(self.move, minute), (self.draft, minute / DRAFTS), (self.redraw, minute / REDRAWS)]
        for action, period in [*habits, (self.poll, tables[0].writer.poll_seconds)]:
            # The moments are random, but a short step has its true share of each action, neither more nor less.
            share = round(len(tables) * (seconds % period) / period)
            for number, table in enumerate(random.sample(tables, len(tables))):
                due = (
                    random.uniform(0, seconds % period) if number < share else random.uniform(seconds % period, period)
                )
                while due < seconds:
                    self.plan.append((due, action, table))
                    due += period
        self.plan.sort(key=lambda entry: entry[0])
        self.moves_planned = sum(action == self.move for _, action, _ in self.plan)

    async def move(self, table, due):
        await table.move()
        self.moves_ms.append(1000 * (time.monotonic() - due))

    async def draft(self, table, due):
        await table.writer.type()

    async def redraw(self, table, due):
        await table.writer.change_the_move()

    async def poll(self, table, due):
        await asyncio.gather(*(tab.poll() for tab in table.tabs))

    async def noting_faults(self, work):
        try:
            await work
        except FAULTS as fault:
            self.faults.append(fault)

    @property
    def is_lost(self):
        return bool(self.faults) or sum(ms >= SLOW_MS for ms in self.moves_ms) > self.moves_planned // 20

    async def passes(self):
        """It stops as soon as it cannot pass."""
        started, cpu, own_cpu = time.monotonic(), cpu_seconds(self.site.pids), time.process_time()
        async with asyncio.TaskGroup() as requests:
            for due, action, table in self.plan:
                if (early := started + due - time.monotonic()) > 0:
                    await asyncio.sleep(early)
                if self.is_lost:
                    break
                self.lag = max(self.lag, time.monotonic() - started - due)
                requests.create_task(self.noting_faults(action(table, started + due)))
        took = time.monotonic() - started
        cores, own_cores = (cpu_seconds(self.site.pids) - cpu) / took, (time.process_time() - own_cpu) / took
        await asyncio.gather(*(self.noting_faults(Table.settled(table)) for table in self.tables))

        has_passed = bool(self.moves_ms) and not self.is_lost
        times = (
            f"median {median(self.moves_ms):.0f} ms, p95 {p95(self.moves_ms):.0f} ms" if self.moves_ms else "no time"
        )
        print(
            f"  {len(self.tables):4} fights {'passed' if has_passed else 'FAILED'}: "
            f"{len(self.moves_ms)} of {self.moves_planned} moves, {times}; server {cores:.2f} cores; "
            f"load test {own_cores:.2f} cores, at most {1000 * self.lag:.0f} ms late"
            + (f"; {len(self.faults)} faults, such as {self.faults[0]!r}" if self.faults else "")
        )
        return has_passed

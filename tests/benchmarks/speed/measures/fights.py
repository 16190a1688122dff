"""The most live fights that a site holds with 19 moves in 20 answered within a second.

The load is open: each request starts at its appointed time, however many others wait.
"""

import asyncio
import time
from random import Random
from statistics import median

from tests.benchmarks.speed.figures import p95
from tests.benchmarks.speed.processes import cpu_seconds, quiet
from tests.benchmarks.speed.tabs import DRAFTS, POLL_SECONDS, REDRAWS, Table, close, opened
from tests.benchmarks.speed.web import Failed

SOCKETS, MINUTE, SLOW_MS = 5, 60, 1000
FIRST_GUESS, AIM, STRIDE = 75, 2.5, 1.5
FAULTS = (Failed, OSError, EOFError)  # a timeout is an OSError


async def measure(bench):
    held = []
    for name, code in bench.codes.items():
        print(f"Live fights on {name}")
        with bench.setup.serving(bench.live_fights(), code) as site:
            guess = AIM * held[0] if any(held) else bench.size(FIRST_GUESS, tiny=3)
            passed, failed = await search(bench, site, round(guess))
        ratio = f"  {passed / held[0]:.2f} ×" if any(held) else ""
        print(f"  highest that passed: {passed or 'none'}; lowest that failed: {failed or 'none'}{ratio}")
        held.append(passed)


async def search(bench, site, size):
    """Strides up or down until one step has passed and one has failed, and then halves the gap."""
    fights, tables, passed, failed = site.facts["fights"], [], 0, None
    seconds, minute = bench.size((25, MINUTE), tiny=(4, 5))
    for _ in range(bench.size(4, tiny=2)):
        size = max(1, min(size, len(fights)))
        if size == passed or (failed and failed - passed <= failed / 10):
            break
        close(tables[size:])
        tables = tables[:size] + await opened(site, fights[len(tables) : size], SOCKETS)
        await quiet(site.pids, 1)
        step = Step(site, tables, seconds, minute)
        if await step.passes():
            passed = size
        else:
            failed = size
        if step.faults:  # the pages may be in any state
            close(tables)
            tables = []
        size = round((passed + failed) / 2 if passed and failed else size / STRIDE if failed else size * STRIDE)
    close(tables)
    return passed, failed


class Step:
    def __init__(self, site, tables, seconds, minute):
        self.site, self.tables, self.seconds = site, tables, seconds
        self.moves_ms, self.faults, self.lag = [], [], 0
        random, self.plan = Random(len(tables)), []
        habits = [(self.move, minute), (self.draft, minute / DRAFTS), (self.redraw, minute / REDRAWS)]
        for table in tables:
            for action, period in [*habits, (self.poll, POLL_SECONDS)]:
                due = random.uniform(0, period)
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
        await table.writer.redraw()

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

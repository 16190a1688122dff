"""A move's time alone, and while another player keeps 12 slow requests in flight."""

import asyncio
import time
from collections import Counter, deque
from statistics import median

from tests.benchmarks.speed import greed
from tests.benchmarks.speed.figures import p95, timed
from tests.benchmarks.speed.processes import quiet
from tests.benchmarks.speed.prose import PROSE, SLOWEST_PROSE
from tests.benchmarks.speed.tabs import close, opened
from tests.server import ROOT

BETWEEN_MOVES = 0.3
AFTER_A_REFUSAL = 1  # second: any less, and the rate limit would soon refuse everything


async def measure(bench):
    in_flight, slow_posts, fights = bench.size((12, 12, 10), tiny=(2, 2, 4))
    groups = {"fights": (fights, 10, PROSE), "plain": (3, 1, PROSE), "slow": (2, slow_posts, SLOWEST_PROSE)}
    stock = bench.setup.stock("neighbours", "tables", groups=groups)
    for name, code in bench.codes.items():
        seconds = bench.size(7 if code == ROOT else 2, tiny=1)
        print(f"A move on {name}, for {seconds} s each")
        with bench.setup.serving(stock, code) as site:
            tables = await opened(site, site.facts["fights"])
            await moves_ms(tables, 1)  # to warm up
            alone = await moves_ms(tables, seconds)
            show("alone", alone, alone)
            # A player for each kind, so that none starts with its rate limit spent.
            for kind, fight in zip(greed.KINDS, site.facts["plain"] + site.facts["slow"], strict=True):
                await quiet(site.pids)
                [own] = await opened(site, [fight])
                ask = await kind(own)
                await quiet(site.pids)
                times, note = await beside(ask, in_flight, tables, seconds)
                show(kind.__name__.replace("_", " "), times, alone, note)
                own.close()
            close(tables)


def show(name, times, alone, note=""):
    middle, slow = median(times), p95(times)
    print(
        f"  {name:12} median {middle:6.0f} ms {middle / median(alone):6.1f} ×   p95 {slow:6.0f} ms "
        f"{slow / p95(alone):6.1f} ×   {len(times)} moves{note}"
    )


async def moves_ms(tables, seconds):
    """Each is made in a fight that has finished with its last."""
    free, times, end = deque(tables), [], time.monotonic() + seconds

    async def move(table):
        times.append(await timed(table.move))
        await table.settled()
        free.append(table)

    async with asyncio.TaskGroup() as moves:
        while time.monotonic() < end:
            if free:
                moves.create_task(move(free.popleft()))
            await asyncio.sleep(BETWEEN_MOVES)
    return times


async def beside(ask, in_flight, tables, seconds):
    answers = Counter()

    async def keep_asking(number):
        while True:
            answers[is_served := await ask(number)] += 1
            if not is_served:
                await asyncio.sleep(AFTER_A_REFUSAL)

    async with asyncio.TaskGroup() as group:
        greedy = [group.create_task(keep_asking(number)) for number in range(in_flight)]
        await asyncio.sleep(BETWEEN_MOVES)
        moving = group.create_task(moves_ms(tables, seconds))
        await asyncio.wait([moving], timeout=seconds + 3)
        note = f"; {answers[True]} slow requests served, {answers[False]} refused"
        note += "" if moving.done() else "; stopped early, so moves may take longer still"
        for task in greedy:
            task.cancel()
    return moving.result(), note

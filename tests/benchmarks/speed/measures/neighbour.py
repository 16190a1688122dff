"""A move's time alone, and while another player keeps 12 slow requests in flight."""

import asyncio
import time
from collections import Counter, deque
from contextlib import suppress
from statistics import median

from tests.benchmarks.speed import greed
from tests.benchmarks.speed.figures import p95, timed
from tests.benchmarks.speed.processes import quiet
from tests.benchmarks.speed.prose import PROSE, SLOWEST_PROSE
from tests.benchmarks.speed.tabs import close, opened

BETWEEN_MOVES = 0.2
AFTER_A_REFUSAL = 1  # second: any less, and the rate limit would soon refuse everything
LAST_WAIT = 1.5  # seconds, for the moves that are under way when a sample ends


async def measure(bench):
    in_flight, slow_posts, fights = bench.size((12, 8, 10), tiny=(2, 2, 4))
    seconds = bench.options.seconds or bench.size(3, tiny=1)
    groups = {"fights": (fights, 10, PROSE), "plain": (1, 1, PROSE), "slow": (1, slow_posts, SLOWEST_PROSE)}
    stock = bench.setup.stock("neighbours", "tables", groups=groups)
    for name, code in bench.codes.items():
        print(f"A move on {name}, alone and beside {in_flight} slow requests for {seconds:g} s")
        for kind in bench.options.slow or greed.USUAL:
            # A fresh site is quicker than waiting for one to finish what it was asked last.
            with bench.setup.serving(stock, code) as site:
                await compare(site, kind, in_flight, seconds)


async def compare(site, kind, in_flight, seconds):
    tables = await opened(site, site.facts["fights"])
    [own] = await opened(site, site.facts["slow" if kind in greed.NEED_SLOW_POSTS else "plain"])
    ask = await greed.KINDS[kind](own)
    await asyncio.gather(*(table.move() for table in tables[:4]))  # to warm up
    await asyncio.gather(*(table.settled() for table in tables))
    await quiet(site.pids)
    alone, _ = await moves_ms(tables, seconds / 2)

    answers = Counter()
    async with asyncio.TaskGroup() as group:
        greedy = [group.create_task(keep_asking(ask, number, answers)) for number in range(in_flight)]
        await asyncio.sleep(BETWEEN_MOVES)
        beside, unanswered = await moves_ms(tables, seconds)
        for task in greedy:
            task.cancel()
    close([*tables, own])

    at_least = f", {unanswered} still unanswered, so the truth is worse" if unanswered else ""
    print(f"  {kind}: {answers[True]} served, {answers[False]} refused; {len(beside)} moves{at_least}")
    for figure in (median, p95):
        before, after = figure(alone), figure(beside)
        print(f"    {figure.__name__:30} {before:8.1f} ms {after:8.1f} ms  {after / before:5.2f} ×")


async def keep_asking(ask, number, answers):
    while True:
        is_served = await ask(number)
        answers[is_served] += 1
        if not is_served:
            await asyncio.sleep(AFTER_A_REFUSAL)


async def moves_ms(tables, seconds):
    """Their times, and how many were never answered: those count for as long as they had waited.

    Each is made in a fight that has finished with its last.
    """
    free, times, sent_at, end = deque(tables), [], {}, time.monotonic() + seconds

    async def move(table):
        sent_at[table] = time.monotonic()
        times.append(await timed(table.move))
        del sent_at[table]
        await table.settled()
        free.append(table)

    with suppress(TimeoutError):
        async with asyncio.timeout(seconds + LAST_WAIT), asyncio.TaskGroup() as moves:
            while time.monotonic() < end:
                if free:
                    moves.create_task(move(free.popleft()))
                await asyncio.sleep(BETWEEN_MOVES)
    return times + [1000 * (time.monotonic() - moment) for moment in sent_at.values()], len(sent_at)

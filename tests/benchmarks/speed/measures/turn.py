"""Server CPU for a whole turn with both players' pages open, and for each kind of request in it."""

import asyncio

from tests.benchmarks.speed.figures import report
from tests.benchmarks.speed.processes import cpu_seconds, quiet
from tests.benchmarks.speed.tabs import DRAFTS, REDRAWS, Table, close, each, opened

BACKGROUND_SECONDS = 4  # a notice waits three before it is sent
WHOLE, WITH_STORES = "a whole turn", "a whole turn, with PostgreSQL's and Redis's CPU"


async def measure(bench):
    costs = {}
    for name, code in bench.codes.items():
        with bench.setup.serving(bench.live_fights(), code) as site:
            tables = await opened(site, site.facts["fights"][: bench.size(50, tiny=4)])
            costs[name] = await costs_on(site, tables)
            close(tables)
    for kind in costs[name]:
        report(f"CPU for {kind}, mean of {len(tables)} fights", "ms", {key: costs[key][kind] for key in costs})


async def turn(table):
    await table.write()
    await table.move()


async def costs_on(site, tables):
    async def cpu_ms(action, times=1, wait=0):
        """For each time: the site's own processes, and those with its stores."""
        groups = site.pids, site.pids + site.store_pids
        before = [cpu_seconds(pids) for pids in groups]
        await each(tables * times, action)
        await each(tables, Table.settled)
        await asyncio.sleep(wait)
        await quiet(site.pids)
        return [1000 * (cpu_seconds(p) - b) / times / len(tables) for p, b in zip(groups, before, strict=True)]

    await each(tables[:8], turn)  # to warm up
    await each(tables, Table.settled)
    await quiet(site.pids)
    own, with_stores = await cpu_ms(turn, wait=BACKGROUND_SECONDS)
    costs = {WHOLE: own} | ({WITH_STORES: with_stores} if site.store_pids else {})

    for table in tables:
        for tab in table.tabs:
            tab.follows_up = False
    kinds = {
        "a draft": (lambda table: table.writer.type(), DRAFTS // 2),
        "a redraw": (lambda table: table.writer.redraw(), REDRAWS),
        "a move, with its delivery and notices": (Table.move, 1, BACKGROUND_SECONDS),
        "the other player's desk": (lambda table: table.writer.redraw(),),
        "their `read`": (lambda table: table.writer.report_read(),),
        "their count of notices": (lambda table: table.writer.count_notices(),),
    }
    for kind, how in kinds.items():
        costs[kind], _ = await cpu_ms(*how)
    return costs

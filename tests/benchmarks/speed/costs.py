"""The CPU that a site spends on what its players do."""

import asyncio

from tests.benchmarks.speed.processes import cpu_seconds, quiet
from tests.benchmarks.speed.tabs import Table, each, opened

BACKGROUND_SECONDS = 3.5  # a notice waits three before it is sent
WARM_UP_TURNS = 3


async def warmed_up(site, fights):
    tables = await opened(site, site.facts["fights"][:fights])
    await cpu_ms(site, tables[:WARM_UP_TURNS], Table.take_a_turn)
    return tables


async def cpu_ms(site, tables, action, times=1, wait=0):
    """For each time at each table: of the site's own processes, and of those with its stores."""
    groups = site.pids, site.pids + site.store_pids
    before = [cpu_seconds(pids) for pids in groups]
    await each(tables * times, action)
    await each(tables, Table.settled)
    await asyncio.sleep(wait)
    await quiet(site.pids)
    return [1000 * (cpu_seconds(pids) - was) / times / len(tables) for pids, was in zip(groups, before, strict=True)]

"""A post to 1,000 readers, beside the peer."""

from contextlib import ExitStack
from functools import partial

from tests.benchmarks.speed import boardgame
from tests.benchmarks.speed.delivery import delivery_ms
from tests.benchmarks.speed.figures import in_turn, report
from tests.benchmarks.speed.processes import quiet
from tests.benchmarks.speed.sites import SERVERS
from tests.benchmarks.speed.tabs import Table, close


async def measure(bench):
    readers, rounds = bench.size((1000, 20), tiny=(6, 1))
    with ExitStack() as stack:
        tables = {"boardgame.io": await (await stack.enter_context(boardgame.serving()).table()).open(readers)}
        for name, code in bench.codes.items():
            for server in SERVERS:
                site = stack.enter_context(bench.setup.serving(bench.live_fights(), code, server))
                tables[f"{name}, {server}"] = await Table(site, site.facts["fights"][0]).open(readers)
        await quiet(site.pids, 1)
        ms = await in_turn({name: partial(delivery_ms, table) for name, table in tables.items()}, rounds)
        close(tables.values())
    report(f"A post to {readers:,} readers, median of {rounds}", "ms", ms)

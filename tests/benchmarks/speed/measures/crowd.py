"""A post to 1,000 readers, beside the peer."""

from contextlib import ExitStack
from functools import partial

from tests.benchmarks.speed import boardgame
from tests.benchmarks.speed.delivery import delivery_ms
from tests.benchmarks.speed.figures import in_turn, report
from tests.benchmarks.speed.processes import quiet
from tests.benchmarks.speed.tabs import Table, close


async def measure(bench):
    readers, rounds = bench.size((1000, 20), tiny=(6, 1))
    with ExitStack() as stack:
        tables, pids = {}, []
        if bench.peer_folder:
            peer = stack.enter_context(boardgame.serving(bench.peer_folder))
            tables["boardgame.io"], pids = await (await peer.table()).open(readers), [*peer.pids]
        for name, code in bench.codes.items():
            site = stack.enter_context(bench.setup.serving(bench.live_fights(), code))
            tables[name] = await Table(site, site.facts["fights"][0]).open(readers)
            pids += site.pids
        await quiet(pids, 1)
        ms = await in_turn({name: partial(delivery_ms, table) for name, table in tables.items()}, rounds)
        close(tables.values())
    report(f"A post to {readers:,} readers, median of {rounds}", "ms", ms)

"""Growth in resident memory for each idle socket, beside the peer."""

import asyncio

from tests.benchmarks.speed import boardgame
from tests.benchmarks.speed.delivery import delivery_ms
from tests.benchmarks.speed.figures import report
from tests.benchmarks.speed.processes import kilobytes
from tests.benchmarks.speed.sites import SERVERS
from tests.benchmarks.speed.tabs import Table
from tests.server import ROOT


async def measure(bench):
    sockets = bench.size(3000, tiny=20)
    with boardgame.serving() as peer:
        sizes = {"boardgame.io": await kilobytes_a_socket(await peer.table(), peer.pids, sockets)}
    for server in SERVERS:
        with bench.setup.serving(bench.live_fights(), ROOT, server) as site:
            sizes[server] = await kilobytes_a_socket(Table(site, site.facts["fights"][0]), site.pids, sockets)
    report(f"Memory for each idle socket, with {sockets:,} open", "KiB", sizes)


async def kilobytes_a_socket(table, pids, sockets):
    """It needs a fresh process, since a used one has freed memory to hand."""
    await delivery_ms(await table.open(10))
    before = kilobytes(pids)
    await table.admit(sockets)
    await asyncio.sleep(2)
    after = kilobytes(pids)
    await delivery_ms(table)  # to prove that they were all still there
    table.close()
    return (after - before) / sockets

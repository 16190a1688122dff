"""Growth in resident memory for each idle socket, beside the peer."""

import asyncio

from tests.benchmarks.speed import boardgame
from tests.benchmarks.speed.delivery import delivery_ms
from tests.benchmarks.speed.figures import report
from tests.benchmarks.speed.processes import kilobytes
from tests.benchmarks.speed.tabs import Table


async def measure(bench):
    sockets, sizes = bench.size(3000, tiny=20), {}
    if bench.peer_folder:
        with boardgame.serving(bench.peer_folder) as peer:
            sizes["boardgame.io"] = await kilobytes_a_socket(await peer.table(), peer.pids, sockets)
    for name, code in bench.codes.items():
        with bench.setup.serving(bench.live_fights(), code) as site:
            sizes[name] = await kilobytes_a_socket(Table(site, site.facts["fights"][0]), site.pids, sockets)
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

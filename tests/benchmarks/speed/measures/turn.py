"""Server CPU for a whole turn with both players' pages open: its drafts, redraws and move, and all that follows."""

from tests.benchmarks.speed.costs import BACKGROUND_SECONDS, cpu_ms, warmed_up
from tests.benchmarks.speed.figures import report
from tests.benchmarks.speed.tabs import Table, close


async def measure(bench):
    fights, own, with_stores = bench.size(30, tiny=4), {}, {}
    for name, code in bench.codes.items():
        with bench.setup.serving(bench.live_fights(), code) as site:
            tables = await warmed_up(site, fights)
            own[name], with_stores[name] = await cpu_ms(site, tables, Table.take_a_turn, wait=BACKGROUND_SECONDS)
            close(tables)
    report(f"CPU for a whole turn, mean of {fights}", "ms", own)
    if site.store_pids:
        report("With that of PostgreSQL and Redis", "ms", with_stores)

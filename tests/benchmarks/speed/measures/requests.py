"""Server CPU for each kind of request in a turn."""

from tests.benchmarks.speed.costs import BACKGROUND_SECONDS, cpu_ms, warmed_up
from tests.benchmarks.speed.figures import report
from tests.benchmarks.speed.tabs import DRAFTS, REDRAWS, Table, close

# In a turn's order: what is done, how often in each fight, and how long its effects take.
KINDS = {
    "a draft": (lambda table: table.writer.type(), DRAFTS // 2),
    "a change of move": (lambda table: table.writer.change_the_move(), REDRAWS),
    "a move, with its delivery and notices": (Table.move, 1, BACKGROUND_SECONDS),
    "the other player's desk": (lambda table: table.writer.redraw(),),
    "their `read`": (lambda table: table.writer.report_read(),),
    "their count of notices": (lambda table: table.writer.count_notices(),),
}


async def measure(bench):
    fights, costs = bench.size(50, tiny=4), {kind: {} for kind in KINDS}
    for name, code in bench.codes.items():
        with bench.setup.serving(bench.live_fights(), code) as site:
            tables = await warmed_up(site, fights)
            for table in tables:
                table.writer.follows_up = table.waiter.follows_up = False
            for kind, how in KINDS.items():
                costs[kind][name], _ = await cpu_ms(site, tables, *how)
            close(tables)
    for kind, figures in costs.items():
        report(f"CPU for {kind}, mean of {fights} fights", "ms", figures)

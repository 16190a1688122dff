"""A long fight beside a short one, and what a browser downloads to show it."""

from functools import partial

from tests.benchmarks.speed.delivery import delivery_ms
from tests.benchmarks.speed.figures import in_turn, report, timed
from tests.benchmarks.speed.first_load import kilobytes_on_the_wire
from tests.benchmarks.speed.prose import PROSE
from tests.benchmarks.speed.tabs import Table, close


async def measure(bench):
    longest, rounds = bench.size((5000, 20), tiny=(120, 1))
    stock = bench.setup.stock("lengths", "tables", groups={f"{n:,} posts": (1, n, PROSE) for n in (50, longest)})
    for name, code in bench.codes.items():
        print(f"On {name}")
        with bench.setup.serving(stock, code) as site:
            await compare(site, rounds)


async def compare(site, rounds):
    tables = {name: await Table(site, fight).open() for name, [fight] in site.facts.items()}
    openings = {name: partial(each.writer.browser.get, each.writer.path) for name, each in tables.items()}
    ms = await in_turn({name: partial(timed, opening) for name, opening in openings.items()}, rounds)
    report(f"Opening the thread, median of {rounds}", "ms", ms)
    ms = await in_turn({name: partial(delivery_ms, table) for name, table in tables.items()}, rounds)
    report(f"A post to both players, median of {rounds}", "ms", ms)
    print(f"First load, with no portraits: {await kilobytes_on_the_wire([*tables.values()][-1]):.0f} KB")
    close(tables.values())

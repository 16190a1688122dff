"""SQL statements in one move from the composer."""

import asyncio
import sys
from collections import Counter
from statistics import median

from tests.benchmarks.speed.figures import report
from tests.benchmarks.speed.sites import HERE
from tests.benchmarks.speed.tabs import opened

COUNTING = (sys.executable, "-c", f"import runpy; runpy.run_path({str(HERE / 'counting.py')!r})['main']()")


async def measure(bench):
    counts = {}
    for name, code in bench.codes.items():
        with bench.setup.serving(bench.live_fights(), code, command=COUNTING) as site:
            [table], log = await opened(site, site.facts["fights"][:1]), site.folder / "data/statements"
            counts[name] = [await one_move(table, log) for _ in range(3)]
            table.close()
    titles = {
        "move": "Statements in a move's request, with BEGIN and COMMIT",
        "request": "In the requests that the two pages then make",
        "background": "In rooms, sockets and background jobs meanwhile",
    }
    for cause, title in titles.items():
        report(title, "", {name: median(move[cause] for move in moves) for name, moves in counts.items()})


async def one_move(table, log):
    await table.writer.type()
    log.write_text("")
    await table.move()
    await table.settled()
    await asyncio.sleep(0.3)
    counts = Counter(log.read_text().split())
    assert counts["move"], "No statement was traced to the move."
    return counts

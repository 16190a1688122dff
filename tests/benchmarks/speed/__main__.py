"""Measures this checkout beside a released commit and boardgame.io: `python -m tests.benchmarks.speed --help`.

It needs Linux, git, npm, Chromium, PostgreSQL and Redis, and runs on loopback. docs/large-sites.md has the figures.
"""

import asyncio
import resource
import sys
import time
from argparse import ArgumentParser
from contextlib import ExitStack
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

import uvloop

from tests.benchmarks.speed.prose import PROSE
from tests.benchmarks.speed.sites import RELEASE, OnPostgreSQL, OnSQLite, temporary_folder, unpack
from tests.server import ROOT

MEASURES = ("statements", "turn", "fights", "crowd", "neighbour", "pages", "memory", "length")
ONCE = ("memory", "length")  # a run of everything takes these on SQLite only
SETUPS = {"sqlite": OnSQLite, "postgresql": OnPostgreSQL}


@dataclass
class Bench:
    """What a measure is given. `codes` has a folder of source for each name, with the one to compare against first."""

    setup: OnSQLite
    codes: dict
    is_tiny: bool

    def size(self, full, *, tiny):
        return tiny if self.is_tiny else full

    def live_fights(self):
        return self.setup.stock("live", "tables", groups={"fights": (self.size(600, tiny=12), 10, PROSE)})


def arguments():
    parser = ArgumentParser(prog="python -m tests.benchmarks.speed")
    parser.add_argument("measures", nargs="*", metavar="MEASURE", help=f"any of {', '.join(MEASURES)}; all by default")
    parser.add_argument("--on", choices=SETUPS, help="one set-up, and not both")
    parser.add_argument("--against", default=RELEASE, metavar="COMMIT", help=f"{RELEASE} (the default) or a later one")
    parser.add_argument("--alone", action="store_true", help="measure no other commit")
    parser.add_argument("--tiny", action="store_true", help="only show that the measures work")
    parser.add_argument(
        "--keep", type=Path, metavar="FOLDER", help="keep the stocked SQLite sites here, and reuse them"
    )
    chosen = parser.parse_args()
    if unknown := set(chosen.measures) - set(MEASURES):
        parser.error(f"There is no measure called {unknown.pop()}. Choose from: {', '.join(MEASURES)}.")
    return chosen


def main(chosen, stack):
    release = unpack(RELEASE, temporary_folder(stack))
    codes = {} if chosen.alone else {chosen.against: unpack(chosen.against, temporary_folder(stack))}
    codes["this checkout"] = ROOT
    for key in [chosen.on] if chosen.on else SETUPS:
        with SETUPS[key](release, chosen.keep and chosen.keep.resolve()) as setup:
            for name in chosen.measures or [each for each in MEASURES if key == "sqlite" or each not in ONCE]:
                print(f"\n== {name}: {setup.title}")
                started, module = time.monotonic(), import_module(f"tests.benchmarks.speed.measures.{name}")
                with asyncio.Runner(loop_factory=uvloop.new_event_loop) as runner:
                    runner.run(module.measure(Bench(setup, codes, chosen.tiny)))
                print(f"({time.monotonic() - started:.0f} s)")


if __name__ == "__main__":
    sys.stdout.reconfigure(line_buffering=True)
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    with ExitStack() as stack:
        main(arguments(), stack)

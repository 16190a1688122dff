"""Measures this checkout beside a released commit and boardgame.io: `python -m tests.benchmarks.speed --help`.

It needs Linux, git, npm, Chromium, PostgreSQL and Redis, and runs on loopback. Figures: docs/hosts/large-sites.md.
"""

import asyncio
import resource
import sys
import time
from argparse import ArgumentParser, Namespace
from contextlib import ExitStack
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

import uvloop

from tests.benchmarks.speed import greed
from tests.benchmarks.speed.prose import PROSE
from tests.benchmarks.speed.sites import RELEASE, SERVERS, OnPostgreSQL, OnSQLite, temporary_folder, unpack
from tests.server import ROOT

USUAL = ("statements", "turn", "fights", "crowd", "neighbour", "pages")
EXTRA = ("reactions", "requests", "memory", "length")
# Each compares a site with itself. To save time, a run with no choices takes them of the release on SQLite only.
SELF_COMPARING = ("neighbour", "pages")
SETUPS = {"sqlite": OnSQLite, "postgresql": OnPostgreSQL}
CHECKOUT, RELEASED, PEER = CONTESTANTS = ("checkout", "release", "peer")
THIS_CHECKOUT = {"this checkout": ROOT}


@dataclass
class Bench:
    """What a measure is given. `codes` has a folder of source for each name, with the one to compare against first."""

    setup: OnSQLite
    codes: dict
    peer_folder: Path | None
    options: Namespace

    def size(self, full, *, tiny):
        return tiny if self.options.tiny else full

    def live_fights(self):
        return self.setup.stock("live", "tables", groups={"fights": (self.size(800, tiny=12), 10, PROSE)})


def arguments():
    parser = ArgumentParser(prog="python -m tests.benchmarks.speed")
    add = parser.add_argument
    add("measures", nargs="*", metavar="MEASURE", help=f"{', '.join(USUAL)} (the default); {', '.join(EXTRA)}")
    add("--on", choices=SETUPS, help="one set-up, and not both")
    add("--only", choices=CONTESTANTS, action="append", help="leave out the other contestants; it can be repeated")
    add("--against", default=RELEASE, metavar="COMMIT", help=f"the release: {RELEASE} (the default) or a later commit")
    add("--server", choices=SERVERS, default=SERVERS[0])
    add("--fights", type=int, metavar="N", help="for `fights`: try this many, and do not search")
    add("--seconds", type=float, help="for `fights` and `neighbour`: the length of each sample")
    add("--slow", choices=greed.KINDS, action="append", help=f"for `neighbour`, in place of {', '.join(greed.USUAL)}")
    add("--tiny", action="store_true", help="only show that the measures work")
    add("--keep", type=Path, metavar="FOLDER", help="keep the peer and the stocked SQLite sites, and reuse them")
    options = parser.parse_args()
    if unknown := set(options.measures) - {*USUAL, *EXTRA}:
        parser.error(f"There is no measure called {unknown.pop()}. Choose from: {', '.join(USUAL + EXTRA)}.")
    if set(options.only or ()) == {PEER} and not set(options.measures or USUAL) <= {"crowd", "memory"}:
        parser.error("The peer takes part only in crowd and memory.")
    return options


def main(options, stack):
    contestants, codes, started = options.only or CONTESTANTS, {}, time.monotonic()
    release = unpack(RELEASE, temporary_folder(stack))
    if RELEASED in contestants:
        is_first = options.against == RELEASE
        codes[options.against] = release if is_first else unpack(options.against, temporary_folder(stack))
    if CHECKOUT in contestants:
        codes |= THIS_CHECKOUT
    kept = options.keep.resolve() if options.keep else temporary_folder(stack)
    peer_folder = kept / "peer" if PEER in contestants else None
    for key in [options.on] if options.on else SETUPS:
        with SETUPS[key](release, options.server, kept) as setup:
            for name in options.measures or USUAL:
                is_brief = key != "sqlite" and name in SELF_COMPARING and not (options.measures or options.only)
                take(name, Bench(setup, THIS_CHECKOUT if is_brief else codes, peer_folder, options))
    print(f"\n{time.monotonic() - started:.0f} s in all")


def take(name, bench):
    print(f"\n== {name}: {bench.setup.title}, {bench.options.server}")
    started, module = time.monotonic(), import_module(f"tests.benchmarks.speed.measures.{name}")
    with asyncio.Runner(loop_factory=uvloop.new_event_loop) as runner:
        runner.run(module.measure(bench))
    print(f"({time.monotonic() - started:.0f} s)")


if __name__ == "__main__":
    sys.stdout.reconfigure(line_buffering=True)
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    with ExitStack() as stack:
        main(arguments(), stack)

"""Times the rendering of 20,000 characters beside the first release: `python -m tests.benchmarks.prose_speed`."""

import importlib
import sys
from contextlib import ExitStack
from unittest import mock

from tests.benchmarks.prose_scaling import FORMATS, LONG, SHAPES, seconds
from tests.benchmarks.speed.sites import RELEASE, temporary_folder, unpack


def prose_of(checkout):
    """Another checkout's `fights.prose`, imported beside our own."""
    others = {name: module for name, module in sys.modules.items() if name.partition(".")[0] != "fights"}
    with mock.patch.dict(sys.modules, others, clear=True), mock.patch.object(sys, "path", [str(checkout), *sys.path]):
        return importlib.import_module("fights.prose")


def best_times(renders, text):
    """The renderers take turns, so that a busy machine slows them alike."""
    rounds = [[seconds(render, text) for render in renders] for _ in range(3)]
    return [min(times) for times in zip(*rounds, strict=True)]


def report(name, before, now):
    print(f"  {name:32}{before * 1000:7.1f} ms{now * 1000:7.1f} ms{before / now:7.1f}x")


def main():
    with ExitStack() as stack:
        released = prose_of(unpack(RELEASE, temporary_folder(stack)))
    for render in FORMATS:
        if sys.argv[1:] and render.__name__ not in sys.argv[1:]:
            continue
        print(f"{render.__name__:34}{RELEASE:>10}{'now':>10}")
        renders = getattr(released, render.__name__), render
        times = {name: best_times(renders, shape(LONG)) for name, shape in SHAPES.items()}
        for name, (before, now) in times.items():
            report(name, before, now)
        report("THE SLOWEST OF EACH", *map(max, zip(*times.values(), strict=True)))


if __name__ == "__main__":
    main()

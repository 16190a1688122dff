"""Taking timings, and printing them."""

import asyncio
import math
import time
from statistics import median

REST_SECONDS = 0.05  # between timings, for whatever a server does after a request


async def timed(request):
    started = time.perf_counter()
    await request()
    return 1000 * (time.perf_counter() - started)


async def in_turn(timings, rounds, warm_up=2, rest=REST_SECONDS, seconds=math.inf):
    """The median of each function's results. They take turns, so that a busy moment falls on them all alike.

    No round begins after `seconds`. If that leaves only the warm-up, its last round counts.
    """
    results, end = {name: [] for name in timings}, time.monotonic() + seconds
    for _ in range(warm_up + rounds):
        for name, timing in timings.items():
            results[name].append(await timing())
            await asyncio.sleep(rest)
        if time.monotonic() > end:
            break
    return {name: median(each[warm_up:] or each[-1:]) for name, each in results.items()}


def p95(figures):
    return sorted(figures)[math.ceil(0.95 * len(figures)) - 1]


def report(title, unit, figures):
    """Each figure, and its ratio to the first."""
    print(title)
    first = next(iter(figures.values()))
    for name, figure in figures.items():
        print(f"  {name:32} {figure:8.1f} {unit}" + (f"  {figure / first:5.2f} ×" if first > 0 else ""))

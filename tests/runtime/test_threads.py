import asyncio
import threading

import pytest

from runtime import threads
from runtime.threads import FairThreads, QueueFull


async def test_a_client_with_much_waiting_holds_up_only_themselves():
    pool, may_end = FairThreads("test", threads=2, each=1, cost=lambda: 0), threading.Event()
    greedy = [asyncio.create_task(pool.run("greedy", may_end.wait, most_waiting=12)) for _ in range(12)]
    await asyncio.sleep(0)
    assert await pool.run("modest", lambda: "served") == "served"
    with pytest.raises(QueueFull):
        await pool.run("greedy", may_end.wait, most_waiting=12)
    may_end.set()
    assert await asyncio.gather(*greedy) == [True] * 12
    assert not pool.queues


async def test_slow_work_earns_its_own_client_a_rest(monkeypatch):
    rests, spent = [], [0]

    async def rest(seconds):
        rests.append(round(seconds))

    monkeypatch.setattr(threads, "monotonic", lambda: 100)
    monkeypatch.setattr(asyncio, "sleep", rest)
    pool = FairThreads("test", threads=1, each=1, cost=lambda: sum(spent))
    await pool.run("greedy", lambda: spent.append(2))
    await pool.run("modest", list)
    assert rests == []
    await pool.run("greedy", list)
    assert rests == [round((2 - threads.BURST_SECONDS) / threads.SHARE - 2)]


async def test_work_that_fails_or_is_abandoned_gives_its_place_back():
    pool, may_end = FairThreads("test", threads=2, each=1, cost=lambda: 0), threading.Event()
    with pytest.raises(ZeroDivisionError):
        await pool.run("one", lambda: 1 / 0)
    running, waiting = (asyncio.create_task(pool.run("one", may_end.wait)) for _ in range(2))
    await asyncio.sleep(0)
    running.cancel()
    waiting.cancel()
    may_end.set()
    assert await pool.run("one", lambda: "served") == "served"
    assert not pool.queues

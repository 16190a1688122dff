"""How long a move takes to reach every reader."""

import asyncio
import secrets
import time

from tests.benchmarks.speed.prose import PROSE
from tests.benchmarks.speed.sockets import Watch
from tests.benchmarks.speed.web import PATIENCE_SECONDS


async def delivery_ms(table):
    """From sending a move of 600 characters until the last reader has it."""
    marker = secrets.token_hex(6)
    watch, started = Watch(marker, table.readers), time.perf_counter()
    async with asyncio.timeout(PATIENCE_SECONDS):
        await table.move(PROSE + marker)
        finished = await watch.all_seen
    watch.end()
    await table.settled()
    return 1000 * (finished - started)

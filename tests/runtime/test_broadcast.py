"""A second layer on the same Redis stands for another process."""

import asyncio
import logging
from contextlib import suppress

import pytest
from channels_redis.pubsub import RedisPubSubChannelLayer

from config import stores
from runtime import broadcast
from tests.services import Redis

PATIENCE = 30


@pytest.fixture
def redis():
    with Redis() as redis:
        yield redis


@pytest.fixture
async def heard(redis, settings, monkeypatch):
    """What a listener to "news" gets, once its process has joined that group."""
    settings.CHANNEL_LAYERS = {"default": stores.channel_layer(redis.url())}
    monkeypatch.setattr(broadcast, "_link", None)
    monkeypatch.setattr(logging.getLogger("channels_redis.pubsub"), "filters", [])
    broadcast.start(asyncio.get_running_loop())
    heard = asyncio.Queue()
    broadcast.listen("news", heard.put_nowait)
    assert await next_of(heard) == {}
    yield heard
    broadcast.stop_listening("news", heard.put_nowait)
    broadcast._link.task.cancel()
    with suppress(asyncio.CancelledError):
        await broadcast._link.task
    await broadcast._link.layer.flush()


async def next_of(heard):
    return await asyncio.wait_for(heard.get(), PATIENCE)


async def tell_from_elsewhere(url, **message):
    layer = RedisPubSubChannelLayer(**stores.channel_layer(url)["CONFIG"])
    await layer.group_send("news", {"type": "broadcast", "sender": "another", "topic": "news", "message": message})
    await layer.flush()


async def test_a_process_hears_itself_once_from_any_thread(heard, redis):
    await asyncio.to_thread(broadcast.tell, "news", number=1)
    assert await next_of(heard) == {"number": 1}
    await tell_from_elsewhere(redis.url(), number=2)
    assert await next_of(heard) == {"number": 2}


async def test_a_site_with_another_database_number_is_not_heard(heard, redis):
    await tell_from_elsewhere(redis.url().removesuffix("0") + "1", site="another")
    await tell_from_elsewhere(redis.url().removesuffix("/0"), site="this")
    assert await next_of(heard) == {"site": "this"}


async def test_listeners_are_told_to_look_again_after_the_briefest_break(heard, redis):
    assert redis.ask("CLIENT KILL", "TYPE", "pubsub") == 1
    assert await next_of(heard) == {}
    await tell_from_elsewhere(redis.url(), number=1)
    assert await next_of(heard) == {"number": 1}


async def test_a_message_that_cannot_be_sent_stops_no_other(heard, redis):
    broadcast.tell("other", what=object())
    assert await next_of(heard) == {}
    await tell_from_elsewhere(redis.url(), number=1)
    assert await next_of(heard) == {"number": 1}


async def test_a_lone_process_spends_nothing_on_the_layer():
    before = asyncio.all_tasks()
    broadcast.start(asyncio.get_running_loop())
    assert asyncio.all_tasks() == before

import asyncio

import pytest
from asgiref.sync import sync_to_async

from fights.community.audience import chat, live
from fights.community.audience.models import Reaction
from fights.community.lobby.blocks import block
from fights.models import Block
from tests import cast
from tests.fights.live.test_rooms import connect, frame_where

pytestmark = pytest.mark.django_db(transaction=True)

say = sync_to_async(chat.say)


@pytest.fixture(autouse=True)
async def short_batches(monkeypatch):
    monkeypatch.setattr(live, "BATCH_SECONDS", 0.2)
    yield
    await asyncio.gather(*live.working)


async def watch(fight, player=None):
    socket = await connect(fight.watch_path, player, after="1&audience=0")
    await frame_where(socket, lambda frame: frame["type"] == "beat")
    return socket


async def news(socket, kind="audience"):
    return await frame_where(socket, lambda frame: frame["type"] == kind)


async def test_a_crowds_reactions_are_stored_and_sent_in_batches(shown):
    crowd = [await watch(shown, await sync_to_async(cast.guest)("Reader")) for _ in range(8)]
    onlooker = await watch(shown)
    await onlooker.send_to("react on 1 love")  # with no name, it counts for nothing
    for socket in crowd:
        await socket.send_to("react on 1 fire")
        await socket.send_to("react on 1 nonsense")
    frame = await frame_where(onlooker, lambda frame: frame.get("tallies", {}).get("1", {}).get("label") == "🔥 8")
    assert frame["version"] <= 4
    for socket in (*crowd, onlooker):
        await socket.disconnect()


async def test_the_last_readers_reaction_outlasts_the_room(shown, sam):
    socket = await watch(shown, sam)
    await socket.send_to("react on 1 fire")
    await news(socket)
    await socket.send_to("react on 1 gasp")
    await socket.disconnect()
    await asyncio.gather(*live.working)
    assert await Reaction.objects.acount() == 2


async def test_a_refused_reaction_says_so_to_its_reader(shown, sam, ben):
    socket = await watch(shown, sam)
    await sync_to_async(block)(blocker=ben, blocked=sam)
    await socket.send_to("react on 1 fire")
    refusal = await news(socket, "reaction refused")
    assert (refusal["undone"], await Reaction.objects.acount()) == ([[1, "fire", False]], 0)
    await socket.disconnect()


async def test_chat_reaches_all_but_those_across_a_block_and_a_latecomer_catches_up(shown, sam, outsider):
    await Block.objects.acreate(blocker=outsider, blocked=sam)
    stranger, blocker = await watch(shown), await watch(shown, outsider)
    await say(fight_id=shown.pk, player=sam, key="k", text="Bravo.")
    latecomer = await connect(shown.watch_path, after="1&audience=0")
    assert [len((await news(socket))["lines"]) for socket in (stranger, blocker, latecomer)] == [1, 0, 1]
    for socket in (stranger, blocker, latecomer):
        await socket.disconnect()

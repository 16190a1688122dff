import asyncio
import json
from random import Random
from unittest.mock import Mock

import pytest
from asgiref.sync import sync_to_async
from channels.db import database_sync_to_async
from channels.testing import WebsocketCommunicator
from django.core.cache import caches

from config.asgi import application
from fights.core import challenges
from fights.core.talk import say
from fights.live import news, rooms
from fights.live.readers import Reader
from fights.models import Fight
from rulesets.random_play import random_move
from rulesets.registry import RULESETS
from runtime import broadcast
from tests.cast import ATTACK, begun, fresh, post, soup

pytestmark = pytest.mark.django_db(transaction=True)

submit = sync_to_async(post)
share = sync_to_async(challenges.set_watch_link)


async def connect(path, player=None, after=0, origin="http://localhost:8000"):
    headers = [(b"host", b"localhost:8000"), (b"origin", origin.encode())]
    if player:
        headers.append((b"cookie", f"sessionid={player.client.cookies['sessionid'].value}".encode()))
    socket = WebsocketCommunicator(application, f"{path}socket?after={after}", headers)
    connected, _ = await socket.connect(timeout=10)
    return socket if connected else None


async def frame_where(socket, wanted):
    while not wanted(frame := await socket.receive_json_from(timeout=10)):
        pass
    return frame


async def next_posts(socket):
    frame = await frame_where(socket, lambda frame: frame.get("posts"))
    return [each["text"] for each in frame["posts"]]


async def close_code(socket):
    while (message := await socket.receive_output(timeout=10))["type"] != "websocket.close":
        pass
    return message["code"]


async def test_a_post_is_rendered_once_and_reaches_players_and_spectators(fight, ben, monkeypatch):
    watch = (await share(fight_id=fight.pk, shared=True)).watch_path
    sockets = [await connect(fight.get_absolute_url(), ben), await connect(watch), await connect(watch)]
    for socket in sockets:
        await frame_where(socket, lambda frame: frame.get("watching") == 2)
    rendered, render = [], news.FrameRenderer.frame
    monkeypatch.setattr(news.FrameRenderer, "frame", lambda *args: rendered.append(render(*args)) or rendered[-1])

    await submit(fight, 0, ATTACK, "桜 lunges.")
    assert [await next_posts(socket) for socket in sockets] == [["桜 lunges."]] * 3
    assert len(rendered) == 1
    assert not any(secret in str(rendered) for secret in (fight.seed, fight.invite_secret, watch, "csrf"))
    for socket in sockets:
        await socket.disconnect()
    assert not rooms.rooms


async def test_its_writers_reply_carries_the_frame_that_the_room_rendered(fight, ada, ben, monkeypatch):
    socket = await connect(fight.get_absolute_url(), ben)
    await frame_where(socket, lambda frame: frame["type"] == "news")
    monkeypatch.setattr(rooms, "READERS_FIRST_SECONDS", 60)
    monkeypatch.setattr(rooms, "FrameRenderer", Mock(side_effect=AssertionError("rendered again")))

    form = {"do": "say", "text": "She bows.", "key": "k", "after": 0, "version": fight.version}
    send = database_sync_to_async(ada.client.post, thread_sensitive=False)
    reply = await send(fight.get_absolute_url(), form, headers={"HX-Request": "true"})
    frame = json.loads(soup(reply).select_one("#news").text)
    assert [each["text"] for each in frame["posts"]] == await next_posts(socket) == ["She bows."]
    assert len(frame["parts"]) == len(news.PARTS_OF_PLAY)
    await socket.disconnect()


async def test_a_reader_is_sent_just_what_they_missed_however_much_that_is(fight, ada, monkeypatch):
    monkeypatch.setattr(news, "POSTS_A_FRAME", 2)
    for text in "abcdef":
        await submit(fight, 0, text=text)
    socket = await connect(fight.get_absolute_url(), ada, after=1)
    assert [await next_posts(socket) for _ in range(3)] == [["b", "c"], ["d", "e"], ["f"]]
    await socket.disconnect()


async def test_the_heartbeat_makes_up_for_a_lost_message(fight, ada, monkeypatch):
    monkeypatch.setattr(rooms, "HEARTBEAT_SECONDS", 0.05)
    socket = await connect(fight.get_absolute_url(), ada)
    await frame_where(socket, lambda frame: frame["type"] == "beat")
    monkeypatch.setattr(broadcast, "tell", Mock())
    await submit(fight, 0, text="Unannounced.")
    assert await next_posts(socket) == ["Unannounced."]
    await socket.disconnect()


async def test_revoking_the_link_closes_its_sockets_and_keeps_them_out(fight):
    watch = (await share(fight_id=fight.pk, shared=True)).watch_path
    socket = await connect(watch)
    await share(fight_id=fight.pk, shared=False)
    assert await close_code(socket) == 4404
    await socket.disconnect()
    assert (await share(fight_id=fight.pk, shared=True)).watch_path != watch
    assert await connect(watch) is None


@pytest.mark.parametrize("origin", ["http://localhost:9000", "https://localhost:8000", "http://example.org", "null"])
async def test_a_socket_checks_the_whole_origin(fight, ada, origin):
    assert await connect(fight.get_absolute_url(), ada, origin=origin) is None


async def test_a_deleted_fight_closes_its_sockets(fight, ada, monkeypatch):
    monkeypatch.setattr(rooms, "HEARTBEAT_SECONDS", 0.05)
    socket = await connect(fight.get_absolute_url(), ada)
    await Fight.objects.all().adelete()
    assert await close_code(socket) == 4404
    await socket.disconnect()


async def test_talk_and_presence_reach_players_and_never_a_spectator(fight, ada, ben):
    watcher = await connect((await share(fight_id=fight.pk, shared=True)).watch_path)
    adas, bens = [await connect(fight.get_absolute_url(), player) for player in (ada, ben)]
    await adas.send_to("writing")
    await frame_where(bens, lambda frame: frame.get("players") == {str(ada.pk): True, str(ben.pk): False})
    await sync_to_async(say)(fight_id=fight.pk, player=ada, key="k", text="Psst.")
    assert "Psst." in (await frame_where(bens, lambda frame: frame["type"] == "talk"))["html"]

    await submit(fight, 0, text="Aloud.")
    overheard = []
    await frame_where(watcher, lambda frame: overheard.append(frame) or frame.get("posts"))
    assert not any("players" in frame or "Psst" in str(frame) for frame in overheard)
    for socket in (watcher, adas, bens):
        await socket.disconnect()


async def test_a_reader_who_is_up_to_date_is_sent_only_the_parts_that_changed(fight, ada):
    socket = await connect(fight.get_absolute_url(), ada)
    first = await frame_where(socket, lambda frame: frame["type"] == "news")
    await submit(fight, 0, ATTACK)
    second = await frame_where(socket, lambda frame: frame["type"] == "news")
    assert (len(first["parts"]), "since" in first) == (len(news.PARTS_OF_PLAY + news.PARTS_OF_THE_SETUP), False)
    assert (['id="bar"' in part for part in second["parts"]], second["since"]) == ([True, False], first["version"])
    await socket.disconnect()


class Sluggish(Reader):
    def __init__(self):
        self.has_room, self.frames = asyncio.Event(), asyncio.Queue()

    async def deliver(self, text):
        await self.has_room.wait()
        self.frames.put_nowait(json.loads(text))


async def test_a_full_connection_holds_nobody_up_and_catches_up_in_one_frame(fight, ada):
    rooms.enter(fight.pk, slow := Sluggish())
    socket = await connect(fight.get_absolute_url(), ada)
    await frame_where(socket, lambda frame: frame["type"] == "news")
    for text in "abc":
        await submit(fight, 0, text=text)
        assert await next_posts(socket) == [text]

    slow.has_room.set()
    async with asyncio.timeout(10):
        while not (posts := (await slow.frames.get()).get("posts")):
            pass
    assert [each["text"] for each in posts] == ["a", "b", "c"]
    rooms.leave(fight.pk, slow)
    await socket.disconnect()


async def test_a_socket_whose_handler_fails_leaves_its_room(fight, ada, ben, monkeypatch):
    adas, bens = [await connect(fight.get_absolute_url(), player) for player in (ada, ben)]
    await adas.send_to("writing")
    await frame_where(bens, lambda frame: frame.get("players", {}).get(str(ada.pk)))
    monkeypatch.setattr("fights.live.sockets.mark_read", Mock(side_effect=RuntimeError))
    await adas.send_to("read 1")
    await frame_where(bens, lambda frame: frame.get("players") == {str(ben.pk): False})
    with pytest.raises(RuntimeError):
        await adas.wait()
    await bens.disconnect()


def test_readers_at_many_places_share_one_rendering(fight, monkeypatch):
    for text in "abcdef":
        post(fight, 0, text=text)
    monkeypatch.setattr(news, "render_to_string", render := Mock(wraps=news.render_to_string))
    _, frames = rooms._read_news(fight.pk, [news.Place(change) for change in range(6)])
    sent = ["".join(each["text"] for each in json.loads(text)["posts"]) for text, _ in frames.values()]
    assert sent == ["abcdef", "bcdef", "cdef", "def", "ef", "f"]
    assert render.call_count == 6 + len(news.PARTS_OF_PLAY + news.PARTS_OF_THE_SETUP)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_frame_from_the_writers_hands_is_the_one_that_the_database_gives(ada, ben, ruleset):
    fight, random = begun(ada, ben, ruleset=ruleset), Random(0)
    for _ in range(4):
        fight = fresh(fight)
        seat = fight.standing.waiting[0]
        made = post(fight, seat, random_move(fight.rules, fight.current_state, seat, random), "*She* steps in.")
        in_hand = news.news_in_hand(made.fight)
        caches["template_fragments"].clear()
        place = news.Place(fight.last_change, fight.version)
        assert in_hand == news.FrameRenderer.since(fresh(fight), place.change).frame(place)

import pytest
from allauth.account.signals import password_reset
from asgiref.sync import sync_to_async
from django.core.cache import cache
from django.test import Client

from accounts import sockets
from accounts.models import Player
from config.asgi import application
from fights.core import challenges
from runtime import limits
from runtime.limits import Limit
from tests.cast import post
from tests.fights.live.test_rooms import close_code, connect, frame_where, next_posts

pytestmark = pytest.mark.django_db(transaction=True)

PASSWORD = "correct horse battery"


@pytest.fixture
async def open_socket(fight):
    opened = []

    async def open_socket(player):
        opened.append(await connect(fight.get_absolute_url(), player))
        await frame_where(opened[-1], lambda frame: frame["type"] == "beat")
        return opened[-1]

    yield open_socket
    for socket in opened:
        await socket.disconnect()


@pytest.fixture
def limited(settings, monkeypatch):
    settings.RATE_LIMITS = True
    cache.clear()
    monkeypatch.setattr(limits, "time", lambda: 0)


@sync_to_async
def elsewhere(player):
    """The same player, in another browser."""
    twin = Player.objects.get(pk=player.pk)
    twin.client = Client()
    twin.client.force_login(twin)
    return twin


async def send_form(player, path, **form):
    assert (await sync_to_async(player.client.post)(path, form)).status_code == 302


async def still_hears(socket, fight):
    await sync_to_async(post)(fight, 1, text="Still there?")
    return await next_posts(socket) == ["Still there?"]


async def test_logging_out_closes_that_browsers_sockets_and_no_others(fight, ada, open_socket):
    tabs, phone = [await open_socket(ada), await open_socket(ada)], await open_socket(await elsewhere(ada))
    await send_form(ada, "/account/logout/")
    assert [await close_code(tab) for tab in tabs] == [4404, 4404]
    assert await still_hears(phone, fight)
    assert await tabs[0].receive_nothing()


async def test_becoming_someone_else_is_logging_out(ada, outsider, open_socket):
    socket = await open_socket(ada)
    await send_form(ada, outsider.resume_path)
    assert await close_code(socket) == 4404


@pytest.mark.parametrize("change", ["resume link", "sign-up", "password"])
async def test_a_new_way_in_shuts_the_other_browsers_out_and_lets_this_one_back(fight, ada, open_socket, change):
    if change == "password":
        await send_form(ada, "/account/signup/", username="ada", password1=PASSWORD)
    here, there = await open_socket(ada), await open_socket(await elsewhere(ada))
    if change == "resume link":
        await send_form(ada, "/account/resume-link/")
    elif change == "sign-up":
        await send_form(ada, "/account/signup/", username="ada", password1=PASSWORD)
    else:
        new = "staple of the stable"
        await send_form(ada, "/account/password/change/", oldpassword=PASSWORD, password1=new, password2=new)
    assert (await close_code(here), await close_code(there)) == (sockets.COME_BACK, 4404)
    assert await still_hears(await open_socket(ada), fight)


async def test_a_reset_password_shuts_every_browser_out(ada, open_socket):
    socket = await open_socket(ada)
    await Player.objects.filter(pk=ada.pk).aupdate(password="another")
    await sync_to_async(password_reset.send)(Player, request=None, user=ada)
    assert await close_code(socket) == 4404


async def test_a_login_that_ends_unannounced_is_found_out(ada, open_socket, monkeypatch):
    monkeypatch.setattr(sockets, "SWEEP_SECONDS", 0.05)
    socket = await open_socket(ada)
    await Player.objects.filter(pk=ada.pk).aupdate(is_active=False)
    assert await close_code(socket) == 4404


async def test_a_player_is_shut_out_of_every_socket(fight, ada, ben, open_socket):
    first, bystander = await open_socket(ada), await open_socket(ben)
    second = await open_socket(ada)
    await sync_to_async(sockets.close_sockets_of)(ada)
    assert [await close_code(first), await close_code(second)] == [4404, 4404]
    assert await still_hears(bystander, fight)


async def test_the_last_socket_to_leave_ends_the_subscription(fight, ada):
    socket = await connect(fight.get_absolute_url(), ada)
    await socket.disconnect()
    assert application.application_mapping["websocket"].listener is None


async def test_connections_are_counted_for_each_player_or_else_each_address(
    fight, ada, ben, open_socket, limited, monkeypatch
):
    monkeypatch.setattr(Limit.SOCKETS, "most", 1)
    monkeypatch.setattr(Limit.STRANGERS_SOCKETS, "most", 0)
    watch = (await sync_to_async(challenges.set_watch_link)(fight_id=fight.pk, shared=True)).watch_path
    await open_socket(ada)
    assert await close_code(await connect(fight.get_absolute_url(), ada)) == 4429
    assert await close_code(await connect(watch)) == 4429
    assert await still_hears(await open_socket(ben), fight)


async def test_a_socket_that_floods_is_closed(ada, open_socket, limited):
    socket = await open_socket(ada)
    for _ in range(Limit.FRAMES.most + 1):
        await socket.send_to("{}")
    assert await close_code(socket) == 4429

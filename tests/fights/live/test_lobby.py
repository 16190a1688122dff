import pytest
from asgiref.sync import sync_to_async

from accounts.models import SiteSettings
from fights.community.lobby import blocks
from fights.community.moderation import bans
from fights.core import challenges, listing
from fights.live import lobby
from runtime import broadcast
from tests import cast
from tests.fights.community.lobby.visits import offer, public, take_up
from tests.fights.live.test_rooms import close_code, connect, next_posts

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def without_rest(monkeypatch):
    monkeypatch.setattr(lobby, "REST_SECONDS", 0)


async def test_the_lobby_hears_of_each_change_to_its_lists(ada, ben, outsider):
    socket = await connect("/lobby/")
    assert await socket.receive_json_from(timeout=10) == {"type": "look"}

    async def heard(change, *args, **kwargs):
        assert await socket.receive_nothing(timeout=0.02)
        result = await sync_to_async(change)(*args, **kwargs)
        assert await socket.receive_json_from(timeout=10) == {"type": "look"}
        return result

    taken, withdrawn = await heard(offer, ada, agrees_to_listing=True), await heard(offer, ada)
    await heard(take_up, taken, ben)
    await heard(challenges.call_off, fight_id=withdrawn.pk, player=ada)
    await heard(listing.set_consent, fight_id=taken.pk, player=ben, agrees=True)
    await heard(listing.set_consent, fight_id=taken.pk, player=ben, agrees=False)
    await heard(blocks.block, blocker=ada, blocked=outsider)
    await heard(bans.ban, player=outsider)
    await heard(bans.lift_ban, player=outsider)
    await heard(SiteSettings.objects.create, allows_mature=False)
    await sync_to_async(cast.begun)(ada, ben)
    assert await socket.receive_nothing()
    await socket.disconnect()
    assert listing.TOPIC not in broadcast._listeners


async def test_the_heartbeat_makes_up_for_a_lost_message(monkeypatch):
    monkeypatch.setattr(lobby, "HEARTBEAT_SECONDS", 0.01)
    socket = await connect("/lobby/")
    assert [await socket.receive_json_from(timeout=10) for _ in range(3)] == [{"type": "look"}] * 3
    await socket.disconnect()


async def test_a_mature_fight_has_a_socket_for_adults_until_the_host_turns_them_off(ada, ben):
    fight = await sync_to_async(public)(ada, ben, is_mature=True)
    assert await connect(fight.watch_path) is None
    socket = await connect(f"{fight.watch_path}adult/")
    site_settings = await SiteSettings.objects.acreate(rules="Be kind.")
    await sync_to_async(cast.post)(fight, 0, text="Still live.")
    assert await next_posts(socket) == ["Still live."]

    site_settings.allows_mature = False
    await site_settings.asave()
    assert await close_code(socket) == 4404
    await socket.disconnect()
    assert await connect(f"{fight.watch_path}adult/") is None

"""tests/test_access.py visits every route and socket. These are about how strangers are turned away."""

import pytest
from asgiref.sync import sync_to_async
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from accounts import sockets
from accounts.models import Player, SiteSettings
from fights.core import challenges
from fights.models import Fight
from tests import cast
from tests.cast import soup
from tests.fights.api.caller import Caller
from tests.fights.live.test_rooms import close_code, connect, next_posts


@pytest.fixture
def shared(fight):
    return challenges.set_watch_link(fight_id=fight.pk, shared=True)


def shut(**more):
    SiteSettings.change(is_members_only=True, name="Ink", announcement="Hush.", rules="Hush.", **more)


def test_a_links_preview_gives_the_site_and_nothing_of_the_fight(shared, ada):
    waiting = cast.challenge(ada)
    shut(welcome="Writers meet here.")
    for path in (shared.watch_path, f"{shared.watch_path}recap/", waiting.invite_path, "/"):
        page = Client().get(path, headers={"Accept": "*/*"}, follow=True)
        assert soup(page).select_one("[property='og:site_name']")["content"] == "Ink"
        assert soup(page).select_one("meta[name=description]")["content"] == "Writers meet here."
        assert [words for words in (shared.title, *shared.names, "Ada", "Hush") if words in page.text] == []


def test_a_member_who_was_logged_out_comes_back_to_their_post_and_loses_no_words(shared):
    cast.member("tom"), shut()
    browser, wanted = Client(), f"{shared.watch_path}?post=1"
    assert "Twenty minutes" in browser.post(shared.get_absolute_url(), {"text": "Twenty minutes"}).text
    login = browser.get(wanted)["Location"]
    assert browser.post(login, {"login": "tom", "password": "a long password"})["Location"] == f"{wanted}#post-1"


def test_no_stranger_becomes_a_guest_even_as_a_spectator(shared):
    shut(allows_spectators=True)
    assert shared.title in Client().get(shared.watch_path).text
    for path in ("/start/", "/spar-now/", "/mature/"):
        Client().post(path, {"player_name": "Tom"})
    assert "members only" in Caller().post("/guests", 401, name="Tom")
    assert Player.objects.count() == 2


def test_a_stranger_who_may_watch_is_offered_no_link_that_only_members_can_follow(shared, outsider):
    Fight.objects.update(is_listed=True)
    shut(allows_spectators=True)

    def links(client):
        found = {link["href"] for link in soup(client.get(shared.watch_path)).select("a[href^='/']")}
        return {path for path in found if "/follow/" in path or not path.startswith(("/watch/", "/account/"))}

    assert links(Client()) == set()
    assert {"/", shared.rules_path} < links(outsider.client)


def test_a_members_token_works_and_costs_no_look_at_the_settings(fight, ada):
    shut()
    api = Caller(ada)
    with CaptureQueriesContext(connection) as captured:
        api.get("/rulesets"), api.get(f"/fights/{fight.pk}")
    tables = " ".join(query["sql"] for query in captured)
    assert (tables.count('JOIN "api_token"'), "accounts_house" in tables) == (2, False)
    assert Client().get("/api/v1/rulesets", headers={"Authorization": "Bearer riposte_0"}).status_code == 401


@pytest.mark.django_db(transaction=True)
async def test_turning_it_on_closes_strangers_sockets_and_no_members(shared, outsider):
    lobby, stranger = await connect("/lobby/"), await connect(shared.watch_path)
    member = await connect(shared.watch_path, outsider)
    await sync_to_async(shut)(allows_spectators=True)
    assert await close_code(lobby) == 4404
    await sync_to_async(cast.post)(shared, 0, text="One.")
    assert await next_posts(stranger) == await next_posts(member) == ["One."]
    await sync_to_async(shut)(allows_spectators=False)
    assert await close_code(stranger) == 4404
    await sync_to_async(cast.post)(shared, 0, text="Two.")
    assert await next_posts(member) == ["Two."]
    assert await stranger.receive_nothing()
    for socket in (lobby, stranger, member):
        await socket.disconnect()


@pytest.mark.django_db(transaction=True)
async def test_a_process_that_was_not_told_finds_out(shared, monkeypatch):
    monkeypatch.setattr(sockets, "SWEEP_SECONDS", 0.05)
    await SiteSettings.objects.acreate()
    stranger = await connect(shared.watch_path)
    await SiteSettings.objects.aupdate(is_members_only=True)
    assert await close_code(stranger) == 4404
    await stranger.disconnect()

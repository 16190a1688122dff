from urllib.parse import parse_qsl, urlsplit

import pytest
from allauth.socialaccount.models import SocialAccount, SocialToken
from django.contrib.auth import get_user
from django.test import Client

from accounts.logins import session_replaced
from accounts.models import Player, SiteSettings
from config.middleware import POLICY
from fights.core.following import follow_changes
from tests import cast
from tests.accounts.standins import CLIENT_ID, SECRET, SignInService, send_allauth_to, way_back
from tests.cast import member


@pytest.fixture
def discord(db, settings, monkeypatch):
    service = SignInService()
    send_allauth_to(service.url, monkeypatch.setattr)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    app = {"client_id": CLIENT_ID, "secret": SECRET}
    settings.SOCIALACCOUNT_PROVIDERS = {"discord": settings.SOCIALACCOUNT_PROVIDERS["discord"] | {"APP": app}}
    yield service
    service.stop()


def sign_in(client, page="/account/login/", **answer):
    """Presses the Discord button on that page, and comes back with Discord's answer."""
    form = cast.soup(client.get(page)).select_one("form[action='/account/discord/']")
    address = client.post(form["action"], cast.inputs(form))["Refresh"].removeprefix("0; url=")
    return client.get(way_back(address, **answer), follow=True)


@pytest.fixture
def nelly(discord):
    """Has signed in with Discord before."""
    client = Client()
    sign_in(client)
    player = get_user(client)
    player.client = client
    return player


def test_until_the_host_sets_it_up_there_is_no_trace_of_it(ada):
    for client in (ada.client, member().client):
        for page in ("/account/login/", "/account/signup/", "/account/"):
            assert "Discord" not in client.get(page).text
    for path in ("", "callback/", "disconnect/"):
        assert {ask(f"/account/discord/{path}").status_code for ask in (ada.client.get, ada.client.post)} == {404}


def test_it_asks_only_for_a_name_and_leaves_the_csp_as_it_is(discord, client):
    assert client.get("/account/discord/").status_code == 405
    leaving = client.post("/account/discord/")
    address = cast.soup(leaving).select_one("main a")["href"]
    assert (leaving.status_code, leaving["Refresh"]) == (200, f"0; url={address}")
    assert dict(parse_qsl(urlsplit(address).query))["scope"] == "identify"
    assert leaving["Content-Security-Policy"] == POLICY


def test_a_stranger_gets_an_account_and_the_same_one_next_time(nelly):
    assert (nelly.username, nelly.name, nelly.is_guest, nelly.has_usable_password()) == ("nelly", "Nelly", False, False)
    assert set(SocialAccount.objects.get().extra_data) == {"id", "username", "global_name"}
    assert not SocialToken.objects.exists()
    elsewhere = Client()
    assert sign_in(elsewhere, "/account/login/?next=/fighters/").redirect_chain == [("/fighters/", 302)]
    assert get_user(elsewhere) == nelly


@pytest.mark.parametrize(("given", "name"), [(None, "nelly"), ("  Nelly\n Bly ", "Nelly Bly"), ("a\ab", "")])
def test_any_name_is_made_fit_and_a_taken_username_is_not_taken_over(discord, client, given, name):
    namesake = member("Nelly")
    discord.profile["global_name"] = given
    sign_in(client)
    player = get_user(client)
    assert (player.name, player != namesake, player.username.lower() != "nelly") == (name, True, True)


@pytest.mark.parametrize("page", ["/account/login/", "/account/signup/", "/account/"])
def test_a_guest_stays_the_same_player_and_their_resume_link_ends(discord, fight, ada, page):
    other_browser, old_key, replaced = Client(), ada.client.session.session_key, []
    other_browser.post(ada.resume_path)
    session_replaced.connect(hear := lambda old_key, new_key, **_: replaced.append((old_key, new_key)))
    sign_in(ada.client, page)
    session_replaced.disconnect(hear)
    now = get_user(ada.client)
    assert (now, now.name, now.username, now.is_guest) == (ada, "Ada", "nelly", False)
    assert ada.client.get(fight.get_absolute_url()).status_code == 200
    assert replaced == [(old_key, ada.client.session.session_key)]
    assert Client().get(ada.resume_path).status_code == other_browser.get(fight.get_absolute_url()).status_code == 404


def test_a_guest_who_has_an_account_already_brings_their_fights_into_it(nelly, fight, ada, verify):
    cast.post(fight, 0, cast.ATTACK)
    assert "in your account now" in sign_in(ada.client).text
    assert (get_user(ada.client), Player.objects.filter(pk=ada.pk).exists()) == (nelly, False)
    assert (cast.fresh(fight).cast[0].player, fight.posts.get().author, nelly.characters.count()) == (nelly, nelly, 1)
    assert ada.client.get(fight.get_absolute_url()).status_code == 200
    cast.post(fight, 0, {"action": "concede"})
    assert verify(fight) == 0


def test_a_guest_cannot_become_their_own_opponent(nelly, ada):
    fight = cast.begun(ada, nelly)
    assert "in the same fight" in sign_in(ada.client).text
    assert get_user(ada.client) == cast.fresh(fight).cast[0].player == ada


def test_a_player_with_no_password_still_gets_notices(nelly, ben):
    cast.post(cast.begun(ben, nelly, first=0), 0, cast.ATTACK)
    follow_changes()
    assert nelly.notices.filter(kind="turn").exists()


def test_closed_sign_ups_let_in_only_those_who_have_accounts(discord, nelly, ada, client):
    old_hand = member()
    leaving = [each.post("/account/discord/")["Refresh"].removeprefix("0; url=") for each in (ada.client, client)]
    SiteSettings.objects.create(pk=1, allows_signups=False)
    returning = Client()
    sign_in(returning)
    assert get_user(returning) == nelly

    discord.profile["id"] = "2"
    for each, address in zip((ada.client, client), leaving, strict=True):
        assert "not taking new accounts" in each.get(way_back(address), follow=True).text
    assert (get_user(ada.client).is_guest, get_user(client).is_anonymous) == (True, True)
    sign_in(old_hand.client, "/account/")
    assert set(SocialAccount.objects.values_list("user", flat=True)) == {nelly.pk, old_hand.pk}


def test_a_banned_player_is_kept_out_and_the_guest_who_tried_is_unchanged(nelly, ada, client):
    Player.objects.filter(pk=nelly.pk).update(is_active=False)
    for each in (client, ada.client):
        assert sign_in(each).redirect_chain == [("/account/inactive/", 302)]
    assert (get_user(client).is_anonymous, get_user(ada.client), Player.objects.count()) == (True, ada, 2)


def test_an_account_connects_and_disconnects_but_cannot_take_another_players(discord):
    first, second = member("first"), member("second")
    assert "Discord is connected" in sign_in(first.client, "/account/").text
    assert "belongs to another player" in sign_in(second.client, "/account/").text
    assert (SocialAccount.objects.get().user, get_user(second.client)) == (first, second)
    first.client.post("/account/discord/disconnect/")
    assert not SocialAccount.objects.exists()


def test_the_only_way_in_cannot_be_disconnected(nelly):
    assert "Set a password first" in nelly.client.post("/account/discord/disconnect/", follow=True).text
    assert SocialAccount.objects.exists()
    password = {"password1": "a long password", "password2": "a long password"}
    nelly.client.post(nelly.client.get("/account/password/change/")["Location"], password)
    nelly.client.post("/account/discord/disconnect/")
    assert not SocialAccount.objects.exists()


@pytest.mark.parametrize(
    ("answer", "has_profile", "words"),
    [
        ({"error": "access_denied"}, True, "You cancelled"),
        ({"code": "stale"}, True, "did not confirm"),
        ({"code": "granted", "state": "not-this-browsers"}, True, "did not confirm"),
        ({"code": "granted"}, False, "did not confirm"),
    ],
)
def test_when_it_fails_it_says_so_and_a_guest_loses_nothing(discord, ada, answer, has_profile, words):
    discord.profile = has_profile and discord.profile
    assert words in sign_in(ada.client, **answer).text
    assert (get_user(ada.client).is_guest, SocialAccount.objects.count()) == (True, 0)


def test_an_account_is_not_swapped_for_an_empty_one(discord):
    player = member()
    assert "has no player here" in sign_in(player.client).text
    assert (get_user(player.client), Player.objects.count()) == (player, 1)


def test_it_leads_back_to_the_post_that_a_notice_named(nelly, ben, client):
    link = cast.post(cast.begun(ben, nelly, first=0), 0, cast.ATTACK).get_absolute_url()
    client.get(link)
    assert sign_in(client).redirect_chain == [(link, 302)]

import pytest
from django.test import Client

from accounts.models import Player, SiteSettings
from fights.core import challenges
from tests import cast
from tests.cast import inputs, soup
from tests.fights.api.caller import Caller

SIGN_UP = {"username": "tom", "password1": "a long password"}
CLOSED = "This site is not taking new guests."


def test_the_host_publishes_rules_as_prose(host):
    assert "has not published any" in Client().get("/site-rules/").text
    page = host.client.get("/admin/accounts/sitesettings/", follow=True)
    assert len(soup(page).select("[type=checkbox][checked]")) == 3
    form = {"allows_signups": "on", "allows_mature": "on"}
    for rules in ("A first try", "**Be kind.** <script>alert(1)</script>"):
        host.client.post(page.request["PATH_INFO"], form | {"rules": rules})
    assert soup(Client().get("/lobby/")).select_one("footer a")["href"] == "/site-rules/"
    shown = soup(Client().get("/site-rules/")).select_one(".prose")
    assert (shown.text, shown.strong.text) == ("Be kind. <script>alert(1)</script>", "Be kind.")
    assert list(SiteSettings.objects.values_list("allows_signups", "allows_guests", "allows_mature")) == [
        (True, False, True)
    ]


def test_closed_sign_ups_stop_strangers_and_guests_but_not_logins(ada, host):
    SiteSettings.objects.create(allows_signups=False)
    for client in (Client(), ada.client):
        assert "has closed sign-ups" in client.post("/account/signup/", SIGN_UP).text
    assert not Player.objects.filter(username="tom").exists()
    assert Client().post("/account/login/", {"login": "hana", "password": "a long password"}).status_code == 302
    assert Client().post("/start/", {"player_name": "Tom"}, follow=True).context["user"].is_guest


@pytest.mark.parametrize(
    ("page", "more"),
    [
        ("/challenge/d20/", {"title": "T"}),
        ("/spar/d20/", {}),
        ("/lab/d20/", {}),
        ("/fighters/new/d20/?from=0", {"name": "Tor"}),
        ("{invite}", {}),
        ("{referee}", {}),
    ],
)
def test_no_form_makes_a_guest_while_guests_are_closed(ada, page, more):
    fight = challenges.create_challenge(character=cast.fighter(ada), title="T", referee_name="R")
    path = page.format(invite=fight.invite_path, referee=fight.referee_path)
    form = inputs(soup(Client().get(path)).select_one("main form")) | {"player_name": "Tom", **more}
    site_settings = SiteSettings.objects.create(allows_guests=False)
    assert CLOSED in Client().post(path, form).text
    assert Player.objects.count() == 1
    site_settings.delete()
    Client().post(path, form)
    assert Player.objects.filter(is_guest=True).count() == 2


def test_nor_does_the_front_page_or_the_api(db):
    SiteSettings.objects.create(allows_guests=False)
    assert Client().post("/start/?next=/lab/", {"player_name": "Tom"})["Location"] == "/account/login/?next=/lab/"
    refused = Client().post("/spar-now/")
    assert (refused.status_code, CLOSED in refused.text) == (403, True)
    assert Caller().post("/guests", 403, name="Tom") == f"guests: {CLOSED}"
    assert not Player.objects.exists()


def test_an_invited_stranger_is_sent_to_sign_up_and_comes_back(ada):
    fight, stranger = cast.challenge(ada), Client()
    SiteSettings.objects.create(allows_guests=False)
    page = soup(stranger.get(fight.invite_path))
    assert not page.select("[name=player_name]")
    assert stranger.post(page.find("a", string="make an account")["href"], SIGN_UP)["Location"] == fight.invite_path


def test_those_who_are_guests_already_play_on(ada):
    SiteSettings.objects.create(allows_guests=False, allows_signups=False)
    elsewhere = Client()
    elsewhere.post(ada.resume_path)
    assert elsewhere.post("/spar-now/")["Location"].startswith("/fights/")

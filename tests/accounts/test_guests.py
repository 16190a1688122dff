import re

import pytest
from django.contrib.auth import BACKEND_SESSION_KEY
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone

from accounts.models import Player

PASSWORD = "a long walk by the river"


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("  Ada \u00a0 Byron ", "Ada Byron"),
        ("Zoe\u0308", "Zoë"),
        ("ليلى", "ليلى"),
        ("🧙🏽‍♀️", "🧙🏽‍♀️"),
        ("桜" * 80, "桜" * 80),
    ],
)
def test_a_name_is_all_it_takes_to_start(client, db, typed, stored):
    assert client.post("/start/?next=/challenge/", {"player_name": typed}).url == "/challenge/"
    assert Player.objects.get(is_guest=True).name == stored


@pytest.mark.parametrize(
    ("typed", "complaint"),
    [("", "Type a name"), ("\u200b\u3164", "Type a name"), ("a" * 81, "80"), ("a\x07", "control")],
)
def test_a_name_that_cannot_be_used_says_why(client, db, typed, complaint):
    assert complaint in client.post("/start/", {"player_name": typed}).text
    assert not Player.objects.exists()


@pytest.mark.parametrize("target", ["https://example.org/", "//example.org", "logout"])
def test_starting_leads_nowhere_but_this_site(client, db, target):
    assert client.post(f"/start/?next={target}", {"player_name": "Ada"}).url == "/"


def test_a_resume_link_asks_first_and_then_lets_another_browser_in(fight, ada, client):
    client.get(ada.resume_path)
    assert "resume link" in (page := client.get(fight.get_absolute_url())).text
    assert page.status_code == 404
    client.post(ada.resume_path)
    assert client.get(fight.get_absolute_url()).status_code == 200


def test_revoking_the_resume_link_shuts_out_whoever_used_it(fight, ada, client):
    client.post(ada.resume_path)
    ada.client.post("/account/resume-link/")
    assert Client().post(ada.resume_path).status_code == 404
    assert client.get(fight.get_absolute_url()).status_code == 404
    assert ada.client.get(fight.get_absolute_url()).status_code == 200


def test_a_guest_becomes_an_account_with_no_email_and_keeps_everything(fight, ada, client):
    ada.client.post("/account/signup/", {"username": "ada", "password1": PASSWORD})
    assert ada.client.get(fight.get_absolute_url()).status_code == 200
    assert client.post(ada.resume_path).status_code == 404
    client.post("/account/login/", {"login": "ada", "password": PASSWORD})
    assert client.get(fight.get_absolute_url()).status_code == 200
    assert "Isolde Varr" in client.get("/fighters/").text
    account = Player.objects.get(username="ada")
    assert (account.pk, account.name, account.is_guest) == (ada.pk, "Ada", False)


def test_signing_up_again_leaves_the_first_account_alone(client, db):
    for username in ("ada", "ben"):
        client.post("/account/signup/", {"username": username, "password1": PASSWORD})
    assert list(Player.objects.values_list("username", "name")) == [("ada", "ada")]
    assert "You have an account already" in client.get("/account/signup/", follow=True).text


def test_a_guest_is_told_that_signing_up_logs_out_their_other_browsers(ada):
    assert "Any other browser" in ada.client.get("/account/signup/").text


def test_a_forgotten_password_is_reset_by_mail(client, db, settings, mailoutbox):
    settings.SENDS_MAIL = True
    Client().post("/account/signup/", {"username": "ada", "email": "ada@example.org", "password1": PASSWORD})
    client.post("/account/password/reset/", {"email": "ada@example.org"})
    form = client.get(re.search(r"http://\S+/key/\S+", mailoutbox[-1].body)[0]).url
    client.post(form, {"password1": "quite another path", "password2": "quite another path"})
    assert Player.objects.get().check_password("quite another path")


def test_a_login_from_the_first_release_holds_until_it_expires(ada):
    session = ada.client.session
    session[BACKEND_SESSION_KEY] = "allauth.account.auth_backends.AuthenticationBackend"
    session.save()
    assert ada.client.get("/notices/count/").status_code == 200
    Session.objects.update(expire_date=timezone.now())
    assert ada.client.get("/notices/count/").status_code == 404


def test_a_request_sent_before_a_login_was_renewed_does_not_delete_the_new_cookie(ada, client):
    client.cookies["sessionid"] = ada.client.cookies["sessionid"].value
    ada.client.post("/account/resume-link/")
    late = client.get("/notices/count/")
    assert late.status_code != 200
    assert "sessionid" not in late.cookies

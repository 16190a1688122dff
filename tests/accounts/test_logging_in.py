"""No way in loses a guest's fights, or the page that someone was going to, whether or not mail works."""

import re

import pytest
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from django.contrib.auth import get_user
from django.core.cache import cache

from accounts.models import Player
from tests import cast
from tests.fights.community.notices.standins import MailServer

PASSWORD = "a long walk by the river"
LOGIN = {"login": "mia", "password": PASSWORD}


@pytest.fixture
def mia(db, settings):
    settings.SENDS_MAIL, settings.ACCOUNT_EMAIL_VERIFICATION = True, "optional"
    settings.ACCOUNT_PREVENT_ENUMERATION = True
    player = Player.objects.create_user("mia", "mia@example.org", PASSWORD)
    EmailAddress.objects.create(user=player, email=player.email, primary=True)
    return player


@pytest.fixture
def mail_server(mia, settings):
    """It refuses the first letter."""
    server = MailServer()
    server.replies = ["451 Not now"]
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", server.port
    settings.ACCOUNT_RATE_LIMITS = {}  # allauth's own
    cache.clear()
    yield server
    server.stop()


def log_in(client, page="/account/login/", **changes):
    return client.post(page, cast.inputs(cast.soup(client.get(page)).main.form) | LOGIN | changes)


def reset_password(client, mailoutbox):
    client.post("/account/password/reset/", {"email": "mia@example.org"})
    form = client.get(re.search(r"http://\S+/key/\S+", mailoutbox[-1].body)[0]).url
    assert client.post(form, {"password1": PASSWORD, "password2": PASSWORD}).status_code == 302


def test_a_guest_brings_their_fights_into_an_account(fight, ada, mia):
    log_in(ada.client)
    assert get_user(ada.client) == cast.fresh(fight).cast[0].player == mia
    assert ada.client.get(fight.get_absolute_url()).status_code == 200


def test_a_guest_may_leave_them_behind(fight, ada, mia):
    log_in(ada.client, bring_along=[])
    assert (get_user(ada.client), cast.fresh(fight).cast[0].player) == (mia, ada)


@pytest.mark.parametrize("hitch", ["wrong password", "banned", "opponents"])
def test_a_guest_who_cannot_get_in_is_unchanged(fight, ada, mia, hitch):
    if hitch == "opponents":
        cast.begun(ada, mia)
    Player.objects.filter(pk=mia.pk).update(is_active=hitch != "banned")
    reply = log_in(ada.client, password="wrong" if hitch == "wrong password" else PASSWORD)
    assert get_user(ada.client) == cast.fresh(fight).cast[0].player == ada
    assert ("in the same fight" in reply.text) == (hitch == "opponents")


def test_an_accounts_letters_do_not_log_a_guest_out(ada, mia, mailoutbox):
    ada.client.post(f"/account/confirm-email/{EmailConfirmationHMAC(mia.emailaddress_set.get()).key}/")
    assert mia.emailaddress_set.get().verified
    reset_password(ada.client, mailoutbox)
    assert get_user(ada.client) == ada


def test_with_mail_down_a_guest_signs_up_all_the_same_and_can_ask_again_at_once(fight, ada, mail_server):
    form = {"username": "ada", "email": "ada@example.org", "password1": PASSWORD}
    page = ada.client.post("/account/signup/", form, follow=True).text
    assert ("could not send a letter" in page, "email sent" in page) == (True, False)
    assert ada.client.get(fight.get_absolute_url()).status_code == 200
    page = ada.client.post("/account/email/", {"email": "ada@example.org", "action_send": ""}, follow=True).text
    assert ("email sent" in page, len(mail_server.received)) == (True, 1)


@pytest.mark.parametrize(
    ("path", "form"),
    [
        ("/account/password/reset/", {"email": "mia@example.org"}),
        ("/account/password/reset/", {"email": "nobody@example.org"}),
        ("/account/email/", {"email": "new@example.org", "action_add": ""}),
        ("/account/email/", {"email": "mia@example.org", "action_send": ""}),
    ],
)
def test_no_page_says_that_a_letter_went_when_it_did_not(client, mia, mail_server, path, form):
    client.force_login(mia)
    page = client.post(path, form, follow=True).text
    assert ("could not send" in page, "have sent" in page, "email sent" in page) == (True, False, False)


@pytest.mark.parametrize("way", ["the page's link", "the masthead", "a new password", "a resume link"])
def test_every_way_in_leads_to_the_post_that_a_notice_named(client, ada, mia, mailoutbox, way):
    link = cast.post(cast.begun(ada, mia, first=0), 0, cast.ATTACK).get_absolute_url()
    page = cast.soup(client.get(link))
    if way == "a new password":
        reset_password(client, mailoutbox)
    if way == "a resume link":
        reply = client.post(ada.resume_path)
    elif way == "the page's link":
        client.cookies.clear()
        reply = log_in(client, page.main.find("a", string="log in")["href"])
    else:
        reply = log_in(client, page.header.find("a", string="Log in")["href"])
    assert reply.url == link

    assert client.get(link).status_code == 200
    client.post("/account/logout/")
    assert log_in(client).url == "/"


def test_the_way_back_leads_nowhere_but_this_site(client, mia):
    client.cookies["wanted"] = "//example.org"
    assert log_in(client).url == "/"


def test_the_messages_use_the_buttons_words(client, mia):
    assert "You are logged in as mia." in client.post("/account/login/", LOGIN, follow=True).text
    assert "You are logged out." in client.post("/account/logout/", follow=True).text

"""Invitations, and the link that makes a host."""

from datetime import timedelta

import pytest
from django.contrib.auth import get_user
from django.test import Client
from django.utils import timezone

from accounts import first_host, invitations
from accounts.models import Invitation, Player, SiteSettings
from tests import cast
from tests.accounts.test_social import discord, sign_in  # noqa: F401
from tests.cast import inputs, soup


@pytest.fixture
def invitation(host, ada):
    """The link of one, for one person, on a site that is otherwise shut."""
    SiteSettings.change(allows_signups=False, is_members_only=True, name="Ink")
    page = soup(host.client.post("/staff/invitations/", {"note": "Tom", "most_uses": 1, "days": 7}, follow=True))
    return page.select_one(".link-box input")["value"]


def join(link, username="tom", client=None):
    client = client or Client()
    form = inputs(page) if (page := soup(client.get(link)).select_one("main form")) else {}
    return client.post(link, form | {"username": username, "password1": "a long password"})


def test_it_lets_in_one_person_and_takes_them_to_the_page_that_they_wanted(invitation):
    tom = Client()
    tom.get("/lobby/", follow=True)
    assert "You are invited to Ink" in soup(tom.get(invitation)).h1.text
    assert join(invitation, client=tom)["Location"] == "/lobby/"
    assert (tom.get("/lobby/").status_code, get_user(tom).is_staff) == (200, False)
    assert join(invitation, "tim").status_code == 404
    assert tom.get(invitation)["Location"] == "/"


def test_looking_a_bad_password_and_a_member_use_no_place(invitation, host):
    assert "too short" in Client().post(invitation, {"username": "tom", "password1": "a"}).text
    host.client.post(invitation)
    assert Invitation.objects.get().uses == 0


def test_a_guest_keeps_their_fights(invitation, ada):
    fight = cast.challenge(ada)
    join(invitation, "ada", ada.client)
    assert (get_user(ada.client).is_guest, cast.fresh(fight).host.username) == (False, "ada")


@pytest.mark.parametrize("how", ["withdrawn", "ran out", "its maker left"])
def test_a_link_that_has_stopped_working_lets_in_nobody_who_had_opened_it(invitation, host, how):
    tom = Client()
    tom.get(invitation)
    if how == "withdrawn":
        host.client.post("/staff/invitations/", {"withdraw": Invitation.objects.get().pk})
    elif how == "ran out":
        Invitation.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    else:
        host.delete()
    for path in (invitation, "/account/signup/"):
        tom.post(path, {"username": "tom", "password1": "a long password"})
    assert not Player.objects.filter(username="tom").exists()


def test_the_loser_of_a_race_for_the_last_place_gets_no_account(invitation, monkeypatch):
    join(invitation)
    monkeypatch.setattr(invitations, "works", lambda secret: True)  # as it did when their request began
    assert join(invitation, "tim")["Location"] == "/account/signup/"
    assert (Player.objects.filter(username="tim").exists(), Invitation.objects.get().uses) == (False, 1)


@pytest.mark.parametrize("as_a_guest", [False, True])
def test_it_outlasts_a_trip_to_discord(invitation, ada, discord, as_a_guest):  # noqa: F811
    client = ada.client if as_a_guest else Client()
    assert "not taking new accounts" in sign_in(client).text
    sign_in(client, invitation)
    assert (get_user(client).socialaccount_set.count(), Invitation.objects.get().uses) == (1, 1)


def test_the_hosts_link_works_once_even_if_that_host_leaves(db):
    SiteSettings.change(allows_signups=False, is_members_only=True)
    link, hana = first_host.link_path(), Client()
    assert join(link, "hana", hana)["Location"] == "/staff/look/"
    assert (hana.get("/staff/look/").status_code, first_host.link_path()) == (200, None)
    assert join(link).status_code == 404
    Player.objects.all().delete()
    assert join(link).status_code == 404
    assert join(first_host.link_path()).status_code == 302


def test_a_member_becomes_the_host_by_a_button_and_not_by_opening_the_link(db):
    member, link = cast.member(), first_host.link_path()
    assert "Make me the host" in member.client.get(link).text
    assert member.client.get("/staff/").status_code == 404
    assert member.client.post(link, follow=True).status_code == 200
    assert get_user(member.client).role == "host"


def test_it_stops_working_once_a_host_is_made_in_a_shell(db):
    link, tom = first_host.link_path(), Client()
    tom.get(link)
    cast.host()
    tom.post("/account/signup/", {"username": "tom", "password1": "a long password"})
    tom.post(link)
    assert get_user(tom).role == ""

"""Sparring asks for no name, so it is asked for before anyone else would see one."""

import pytest
from django.contrib.auth import get_user
from django.urls import reverse

from fights.models import Fight
from tests import cast


@pytest.fixture
def nameless(client, db):
    client.post(reverse("spar_now"))
    return client


@pytest.mark.parametrize("page", ["challenge", "invite", "build and join", "referee"])
def test_a_name_is_asked_for_on_the_way_to_other_people(nameless, ada, page):
    fight = cast.challenge(ada)
    Fight.objects.filter(pk=fight.pk).update(referee_name="Rae", referee_secret="a" * 32)
    path = {
        "challenge": "/challenge/",
        "invite": fight.invite_path,
        "build and join": f"{fight.invite_path}build/",
        "referee": f"/referee/{'a' * 32}/",
    }[page]
    form = cast.inputs(cast.soup(nameless.get(path)).main.form) | {"title": "The ford", "name": "Tor"}
    assert form["player_name"] == [""]
    assert "Type a name" in nameless.post(path, form).text


def test_it_is_asked_once_and_the_lobby_shows_it(nameless, ada):
    player = get_user(nameless)
    form = cast.inputs(cast.soup(nameless.get("/challenge/")).main.form)
    nameless.post("/challenge/", form | {"title": "The ford", "player_name": "Tom", "audience": "lobby"})
    assert "Tom" in ada.client.get("/lobby/").text
    assert get_user(nameless) == player
    assert "player_name" not in nameless.get("/challenge/").text


def test_sparring_again_asks_nothing_and_a_spectator_is_shown_no_made_up_name(nameless, ada):
    fight = Fight.objects.get()
    assert nameless.post(reverse("spar_now")).status_code == 302
    Fight.objects.filter(pk=fight.pk).update(watch_secret="open")
    assert "Unnamed player" in ada.client.get("/watch/open/").text


def test_an_account_goes_by_its_username(nameless):
    nameless.post("/account/signup/", {"username": "tom", "password1": "a long walk by the river"})
    assert str(get_user(nameless)) == "tom"

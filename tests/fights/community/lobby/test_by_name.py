from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection

from accounts.models import Player
from fights.community.notices.models import Notice
from fights.core.following import follow_changes
from fights.models import Fight, Phase, Seat
from fights.practice.sparring.starting import partner
from tests import cast
from tests.fights.community.lobby.visits import complaint, form_at, listed, offer, send_challenge, take_up


def challenge_by_name(player, name, **more):
    return send_challenge(player, audience="player", opponent_name=name, **more)


def received(player):
    return [each.text for each in cast.soup(player.client.get("/")).select("#received strong")]


def test_the_named_player_is_told_and_is_the_only_one_who_can_accept(ada, ben, outsider, client):
    challenge_by_name(ada, "Ben")
    fight, notice = Fight.objects.get(), Notice.objects.get()
    assert (notice.player, notice.text) == (ben, "Ada challenges you to a fight, under Opposed d20.")
    assert (received(ben), received(outsider), listed(client)) == (["The bridge"], [], [])
    assert ben.client.get(notice.path)["Location"] == fight.invite_path
    form = form_at(ben.client, fight.invite_path)
    for other in (outsider.client, client):
        assert "for one player" in complaint(other.post(fight.invite_path, form))
    ben.client.post(fight.invite_path, form)
    assert (cast.fresh(fight).phase, received(ben)) == (Phase.LIVE, [])


@pytest.mark.parametrize("typed", ["Zoë O’Neil", "  zoe o'neil ", "@ZOE\u0308ONEIL", "Ｚｏë\u200b O-Neil"])
def test_a_name_can_be_typed_loosely(ada, typed):
    zoe = cast.guest("Zoë O’Neil")
    challenge_by_name(ada, typed)
    assert Fight.objects.get().challenged == zoe


@pytest.mark.parametrize(
    ("typed", "why"),
    [("", "Type the name"), ("Bem", "No player called “Bem”"), ("ada", "your own"), ("Sparring partner (bot)", "No ")],
)
def test_a_name_that_leads_nowhere_says_why(ada, ben, typed, why):
    partner()
    assert why in complaint(challenge_by_name(ada, typed))
    assert not Fight.objects.exists()


def test_namesakes_are_offered_with_past_opponents_first(ada, ben, fight):
    other = cast.guest("ben")
    page = challenge_by_name(ada, "Ben")
    assert "2 players have that name" in complaint(page)
    assert [int(each["value"]) for each in cast.soup(page).select("[name=namesake]")] == [ben.pk, other.pk]
    challenge_by_name(ada, "Ben", namesake=other.pk)
    assert Fight.objects.latest("pk").challenged == other


def test_a_player_is_found_by_the_name_that_they_have_now(ada, ben):
    ben.client.post("/account/", {"name": "Bénédicte"})
    assert "No player called" in complaint(challenge_by_name(ada, "Ben"))
    challenge_by_name(ada, "benedicte")
    assert Fight.objects.get().challenged == ben


def test_the_migration_makes_older_players_findable(ada, ben):
    Player.objects.update(plain_name="")
    import_module("accounts.migrations.0005_plain_names").fill_in(apps, None)
    challenge_by_name(ada, "BEN")
    assert Fight.objects.get().challenged == ben


@pytest.mark.skipif(connection.vendor != "sqlite", reason="It counts the steps of SQLite's engine.")
def test_the_database_does_no_more_work_on_a_larger_site(ada, ben, outsider):
    def steps():
        taken = []
        connection.connection.set_progress_handler(lambda: taken.append(1), 1)
        challenge_by_name(ada, "Ben")
        connection.connection.set_progress_handler(None, 1)
        return len(taken)

    small = steps()
    Player.objects.bulk_create(Player(username=n, name=n, plain_name=n) for n in map(str, range(1000)))
    others = Fight.objects.bulk_create(Fight(options={}, in_lobby=True) for _ in range(500))
    Seat.objects.bulk_create(Seat(fight=each, number=0, side=0, player=outsider) for each in others)
    assert steps() < 1.2 * small
    assert Fight.objects.filter(challenged=ben).count() == 2


def test_a_link_can_name_the_opponent_whatever_the_ruleset(ada, ben):
    cast.guest("Ben"), offer(ben)
    tab = cast.soup(ada.client.get(f"/challenge/?opponent={ben.pk}")).select(".tabs a")[1]["href"]
    send_challenge(ada, tab)
    assert Fight.objects.latest("pk").challenged == ben


@pytest.mark.parametrize("opponent", ["0", "x", "9" * 30, "999"])
def test_a_link_that_names_nobody_says_so(ada, opponent):
    assert "cannot be challenged" in ada.client.get(f"/challenge/?opponent={opponent}").text


def test_declining_calls_it_off_and_tells_the_challenger(ada, ben):
    fight = offer(ada, challenged=ben)
    ben.client.post(f"/challenges/{fight.pk}/decline/")
    assert (cast.fresh(fight).headline, received(ben)) == ("Declined", [])
    follow_changes()
    assert Notice.objects.get(player=ada).text == "The challenge was declined."


def test_it_is_too_late_to_decline_after_accepting(ada, ben):
    fight = take_up(offer(ada, challenged=ben), ben)
    assert "too late" in complaint(ben.client.post(f"/challenges/{fight.pk}/decline/", follow=True))
    assert cast.fresh(fight).phase == Phase.LIVE

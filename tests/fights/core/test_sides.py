from datetime import timedelta

import pytest
from django.utils import timezone

from fights.community.profiles.records import record_of
from fights.core import challenges, editing, rematches
from fights.core.clock.choices import choices_for, choose
from fights.models import Fight, Pace
from rulebooks.publishing import publish
from rulesets.rulebook import starter_text
from tests import cast
from tests.fights.api.caller import Caller


@pytest.fixture
def key(ada):
    return publish(author=ada, text=starter_text("first-to-three")).key


def overdue(fight):
    Fight.objects.update(pace=Pace.DAY, deadline=timezone.now() - timedelta(minutes=1))
    return cast.fresh(fight)


def test_eight_fight_each_for_themselves_to_one_winner_and_a_rematch(key, verify):
    players = [cast.guest(f"Player {number}") for number in range(8)]
    fight = cast.play_at_random(cast.begun(*players, ruleset=key, sides=range(8)))
    assert len({seat.colour for seat in fight.cast}) == len({seat.name for seat in fight.cast}) == 8
    assert fight.billing.count(" against ") == 7
    records = [record_of(player.seats.all()) for player in players]
    assert sorted((record.won, record.lost) for record in records) == [(0, 1)] * 7 + [(1, 0)]
    assert verify(fight) == 0
    client, address = players[7].client, fight.get_absolute_url()
    assert len(cast.soup(client.get(address)).select("#bar .side")) == 8
    assert len(cast.soup(client.get(f"{address}recap/")).select(".luck")) == 8

    again = rematches.rematch(fight_id=fight.pk, player=players[0])
    phases = [Caller(player).post(f"/fights/{again.pk}/accept", salt="abc")["phase"] for player in players]
    assert phases == ["open"] * 7 + ["live"]
    assert [(seat.side, seat.salt) for seat in cast.fresh(again).cast[1:]] == [(side, "abc") for side in range(1, 8)]


def test_nobody_claims_the_win_over_a_third_side_that_is_on_time(ada, ben, outsider, verify):
    fight = overdue(cast.begun(ada, ben, outsider, ruleset="open-table", sides=(0, 1, 2)))
    assert choices_for(fight, ben) == ["more_time", "skip", "put_out"]
    choose(fight_id=fight.pk, player=ben, choice="put_out")
    assert editing.parts_for(fight.posts.get(), ben) == []
    fight = overdue(fight)
    assert (fight.seats_owing, choices_for(fight, ada)) == ([1], ["more_time"])
    choose(fight_id=fight.pk, player=outsider, choice="claim")
    assert [seat.ending for seat in cast.fresh(fight).cast] == ["lost", "timed_out", "won"]
    assert verify(fight) == 0


@pytest.mark.parametrize(("ruleset", "sides"), [("open-table", [0, 1, 2, 3]), ("d100", [0, 1, 1, 1])])
def test_the_challenge_form_offers_a_free_for_all_where_the_rules_do(ada, ruleset, sides):
    form = cast.inputs(cast.soup(ada.client.get(f"/challenge/{ruleset}/")).select_one("#new-challenge"))
    ada.client.post(f"/challenge/{ruleset}/", form | {"title": "T", "theirs": "3", "free_for_all": "on"})
    assert [seat.side for seat in Fight.objects.get().cast] == sides


def test_two_who_ask_for_one_place_in_a_free_for_all_both_get_one(ada, ben, outsider):
    fight = cast.challenge(ada, "open-table", sides=(0, 1, 2))
    for player in (ben, outsider):
        challenges.join(fight_id=fight.pk, character=cast.fighter(player, "open-table"), seat=1)
    assert [seat.player for seat in cast.fresh(fight).cast] == [ada, ben, outsider]


def test_the_api_takes_more_sides_only_where_the_rules_do(key, ada, ben):
    as_ada, as_ben = Caller(ada), Caller(ben)
    assert "sides" in as_ada.post("/fights", 422, character=as_ada.fighter("d100"), title="T", sides=[0, 1, 2])
    fight = as_ada.post("/fights", 201, character=as_ada.fighter(key), title="T", sides=[0, 1, 2])
    seats = as_ben.post(f"/invites/{fight['invite']}", character=as_ben.fighter(key), side=2)["seats"]
    assert [seat["yours"] for seat in seats] == [False, False, True]

from datetime import timedelta

import pytest
from django import forms
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from openskill.models import PlackettLuce

from fights.community.lobby.blocks import block
from fights.community.privacy.deletion import delete_account
from fights.community.privacy.merging import merge_guest
from fights.community.seasons import ladder, results
from fights.community.seasons.forms import RanksField
from fights.community.seasons.models import Competitor, Result, Season
from fights.community.tournaments.models import Seeding
from fights.core import challenges
from fights.core.following import follow_changes
from fights.core.rulings import consent
from fights.core.rulings.stopping import stop
from fights.models import Change, Fight, Seat
from tests import cast
from tests.cast import inputs, soup
from tests.fights.api.caller import Caller
from tests.fights.community.tournaments.cups import Cup
from tests.fights.community.tournaments.test_pages import send, words

CONCEDE = {"action": "concede"}


def days(number):
    return timezone.localdate() + timedelta(days=number)


@pytest.fixture
def season(db):
    dates = {"starts_on": days(-7), "ends_on": days(7)}
    return Season.objects.create(
        name="Winter", ruleset="d20", ruleset_name="Opposed d20", ranks=[[2, "Knight"]], **dates
    )


def ranked(first, second, *, marks=(True, True), moves=True):
    character = cast.fighter(first)
    fight = challenges.create_challenge(character=character, title="T", options={"first": 0}, is_ranked=marks[0])
    fight = challenges.join(fight_id=fight.pk, character=cast.fighter(second, index=1), is_ranked=marks[1])
    if moves:
        cast.post(fight, 0, cast.ATTACK), cast.post(fight, 1, cast.RESIST)
    return fight


def beat(winner, loser, **how):
    cast.post(fight := ranked(winner, loser, **how), 1, CONCEDE)
    follow_changes()
    return fight


def agree(fight, ruling):
    first, second = (seat.player for seat in fight.cast)
    consent.propose(fight_id=fight.pk, player=first, ruling={"ruling": ruling}, seen=cast.fresh(fight).moves)
    consent.answer(fight_id=fight.pk, player=second, proposal_id=fight.proposals.get().pk, agrees=True)
    follow_changes()


def table(*columns):
    return {str(each): tuple(getattr(each, c) for c in columns) for each in Competitor.objects.exclude(mu=None)}


def test_a_win_moves_both_ratings_as_openskill_says(season, ada, ben):
    beat(ada, ben)
    model = PlackettLuce()
    [won], [lost] = model.rate([[model.rating()], [model.rating()]])
    assert table("mu", "rating", "won", "lost", "is_provisional") == {
        "Ada": (won.mu, 1000 + round(40 * won.ordinal()), 1, 0, True),
        "Ben": (lost.mu, 1000 + round(40 * lost.ordinal()), 0, 1, True),
    }
    assert not Change.objects.exists()


def test_streaks_ranks_and_a_rating_that_settles(season, ada, ben, outsider):
    cy = cast.guest("Cy")
    beat(ada, ben), beat(ada, ben), beat(ada, outsider), beat(ben, ada), beat(ada, outsider)
    assert table("streak", "best_streak", "rank", "is_provisional")["Ada"] == (1, 3, "Knight", True)
    agree(ranked(cy, ada), "draw")
    assert table("streak", "drawn", "is_provisional")["Ada"] == (0, 1, False)
    assert words(Client().get(season.get_absolute_url()), "tr + tr").startswith(
        "1 Ada Knight Streak 0, best 3 · 1 drawn 4 1"
    )


def test_one_opponent_cannot_be_farmed(season, ada, ben):
    for _ in range(3):
        beat(ada, ben), agree(ranked(ben, ada), "draw")
    before = table(*ladder.TALLY)
    beat(ada, ben), agree(ranked(ada, ben), "draw")
    assert table(*ladder.TALLY) == before
    assert words(ada.client.get(season.get_absolute_url()), "#results").count("not counted") == 2
    beat(ben, ada)
    assert table("won") == {"Ada": (3,), "Ben": (1,)}


def test_what_does_not_count(season, ada, ben):
    beat(ada, ben, marks=(True, False)), beat(ada, ben, marks=(False, True)), beat(ada, ben, moves=False)
    agree(ranked(ada, ben), "stop"), agree(ranked(ada, ben, moves=False), "draw")
    Season.objects.update(ends_on=days(-1))
    beat(ada, ben)
    assert not Result.objects.exists()


@pytest.mark.parametrize("forged", [{"is_sparring": True}, {"hours_later": 1}, {"options": {"points": [5, 6]}}, {}])
def test_a_mark_counts_for_nothing_on_uneven_terms(season, ada, ben, forged):
    Season.objects.update(ruleset="pool")
    fight = cast.play_at_random(cast.begun(ada, ben, ruleset="pool"))
    Seat.objects.update(is_ranked=True), Fight.objects.update(**{"title": fight.title} | forged)
    follow_changes()
    assert Result.objects.exists() == (not forged)


def test_to_stop_is_to_lose(season, ada, ben):
    stop(fight_id=ranked(ada, ben).pk, player=ada)
    follow_changes()
    assert table("won", "lost") == {"Ben": (1, 0), "Ada": (0, 1)}


def test_a_void_result_leaves_the_table_as_if_it_had_never_been(season, ada, ben, outsider):
    def play(*pairs):
        for pair in pairs:
            beat(*pair)
        return table(*ladder.TALLY)

    later = [(ada, ben), (outsider, ada), (ada, ben), (ada, ben)]
    without = play(*later)
    Competitor.objects.all().delete()
    with_it, host = play((ada, ben), *later), cast.host()
    path, first = f"/staff/seasons/{season.pk}/void/", Result.objects.first().pk
    assert "worked out again" in words(host.client.post(path, {"void": first}, follow=True))
    assert table(*ladder.TALLY) == without != with_it
    host.client.post(path, {"restore": first})
    assert table(*ladder.TALLY) == with_it
    assert host.decisions.count() == 2


def test_a_finished_season_outlasts_its_players_and_cannot_be_changed(season, ada, ben, outsider):
    beat(ada, ben), beat(ben, outsider)
    Season.objects.update(ends_on=days(-1))
    before = list(table(*ladder.TALLY).values())
    delete_account(player=ada)
    results.set_void(result=Result.objects.first(), is_void=False)
    assert list(table(*ladder.TALLY).values()) == before
    assert "1 Someone who has left" in words(Client().get(season.get_absolute_url()))
    sent = {"name": "New", "ends_on": days(3)}
    assert "has finished" in words(cast.host().client.post(f"/staff/seasons/{season.pk}/", sent))
    assert Season.objects.get().name == "Winter"


def test_a_guests_line_joins_that_of_their_account(season, ada, ben, outsider):
    beat(ada, outsider), beat(ben, outsider), beat(ben, outsider), beat(ben, outsider)
    merge_guest(ada, ben)
    assert table("won", "lost") == {"Ben": (3, 0), "Olga": (0, 3)}


def test_the_standings_name_nobody_across_a_block_nor_any_fight_and_stay_flat(season, ada, ben, outsider):
    def look(player):
        with CaptureQueriesContext(connection) as captured:
            page = player.client.get(season.get_absolute_url())
        return page, len(captured)

    fight = beat(ada, ben)
    _, few = look(ada)
    for name in "XYZ":
        beat(ada, cast.guest(name))
    block(blocker=outsider, blocked=ada)
    assert look(ada)[1] == few
    assert [each in look(outsider)[0].text for each in ("Ben", "Ada", fight.get_absolute_url())] == [True, False, False]


def test_both_tick_the_box_on_the_pages_and_again_for_a_rematch(season, ada, ben):
    form = inputs(soup(ada.client.get("/challenge/d20/?ranked")).select_one("#new-challenge"))
    ada.client.post("/challenge/d20/", form | {"title": "T", "is_ranked": "on" if "is_ranked" in form else ""})
    fight = Fight.objects.get()
    assert "would like this fight to be ranked" in words(ben.client.get(fight.invite_path))
    assert "ranked" in words(send(ben.client, fight.invite_path, is_ranked="on"), ".title .kicker")
    cast.post(fight, 1, CONCEDE)
    assert soup(ada.client.get(fight.get_absolute_url())).select_one("#again #is-ranked")
    ada.client.post(f"{fight.get_absolute_url()}rematch/", {"is_ranked": "on"})
    again = Fight.objects.last()
    assert soup(ben.client.get(again.get_absolute_url())).select_one("#accept #is-ranked")
    ben.client.post(f"{again.get_absolute_url()}accept/", {"is_ranked": "on"})
    assert cast.fresh(again).is_ranked


def test_no_box_is_offered_that_could_not_count(season, ada, ben):
    assert "is_ranked" not in ada.client.get("/challenge/pool/").text
    assert "is_ranked" not in ben.client.get(cast.challenge(ada).invite_path).text
    Season.objects.update(ruleset="pool")
    refused = send(ada.client, "/challenge/pool/", "#new-challenge", title="T", is_ranked="on", **{"rules.points.1": 7})
    assert "handicap" in words(refused, "form .error")
    assert Fight.objects.count() == 1


def test_programs_mark_a_fight_too(season, ada, ben):
    first, second = Caller(ada), Caller(ben)
    assert first.post("/fights", 422, character=first.fighter("pool"), title="T", ranked=True).startswith(
        "ranked: No season"
    )
    made = first.post("/fights", 201, character=first.fighter(), title="T", ranked=True)
    joined = second.post(f"/invites/{made['invite']}", character=second.fighter(), ranked=True)
    assert (made["ranked"], joined["ranked"], Fight.objects.count()) == (False, True, 1)


def test_a_tournament_is_seeded_by_rating_with_the_unrated_last(season, ada, ben, outsider):
    beat(ben, ada)
    cup = Cup([outsider, ada, ben], seeding=Seeding.RATING).start()
    assert [entry.player for entry in cup.board.entrants] == [ben, ada, outsider]


def test_the_host_opens_one_season_at_a_time_for_a_ruleset(db):
    client, path = cast.host().client, "/staff/seasons/new/"
    sent = {"name": "Winter", "ruleset": "d20", "ends_on": days(30), "ranks": "Knight 10\r\n0: Page"}
    assert "Page takes 0 wins.Knight takes 10 wins." in words(send(client, path, **sent))
    assert "one season at a time" in words(send(client, path, **sent))
    assert "has passed" in words(send(client, path, **sent | {"ends_on": days(-1)}))
    send(client, path, **sent | {"starts_on": days(31), "ends_on": days(60)})
    first, second = Season.objects.all()
    send(client, f"/staff/seasons/{first.pk}/", "#season", name="Frost", starts_on=days(5))
    send(client, f"/staff/seasons/{second.pk}/", "#season", delete=1)
    assert list(Season.objects.values_list("name", "starts_on", "ranks")) == [("Frost", days(0), first.ranks)]


@pytest.mark.parametrize(
    "typed",
    [
        "10: Knight",
        " 10  Knight ",
        "10 wins - Knight",
        "10+ Knight",
        "Knight = 10",
        "Knight: 10 wins",
        "10\tKnight\n\n",
    ],
)
def test_a_rank_is_read_however_it_is_typed(typed):
    assert RanksField(longest=99).clean(typed) == [(10, "Knight")]


def test_a_rank_that_is_unclear_is_refused():
    assert RanksField(longest=99).clean("3: Dan 2\n1st Dan 1") == [(1, "1st Dan"), (3, "Dan 2")]
    for typed in ("Knight", "3 Dan 2", "1: Page\n1: Squire"):
        with pytest.raises(forms.ValidationError):
            RanksField(longest=99).clean(typed)

import pytest

from fights.core import challenges
from fights.core.changes import Refused
from fights.core.rulings import proposals
from fights.core.rulings.stopping import stop
from fights.models import Phase
from rulesets.errors import Illegal
from rulesets.registry import RULESETS
from tests.cast import ATTACK, begun, challenge, fresh, play_at_random, post, soup
from tests.fights.api.caller import Caller
from tests.fights.core.test_clock import due_in
from tests.fights.core.test_rulings import WOUND, answer, outcomes, propose, refereed, rhea  # noqa: F401

CONCEDE = {"action": "concede"}


def is_stopped(fight):
    fight = fresh(fight)
    return fight.headline == "Stopped, with no winner" and fight.revealed_seed == fight.seed


def last_words(fight, reader):
    return soup(reader.client.get(fight.get_absolute_url())).select(".post .referee")[-1].text


@pytest.mark.parametrize("ruleset", RULESETS)
@pytest.mark.parametrize("moves", [0, 1, 2])
def test_a_fight_stopped_at_any_point_reveals_its_seed_and_verifies(ada, ben, ruleset, moves, verify):
    fight = play_at_random(begun(ada, ben, ruleset=ruleset), moves=moves)
    stop(fight_id=fight.pk, player=ben)
    assert is_stopped(fight)
    assert not any(seat.owes for seat in fresh(fight).cast)
    assert verify(fight) == 0


def test_the_thread_says_who_stopped_it_and_only_prose_can_follow(fight, ada, ben):
    stop(fight_id=fight.pk, player=ben)
    assert "Tor Hallam's player stopped the fight" in last_words(fight, ada)
    with pytest.raises(Illegal, match="is over"):
        post(fight, 0, ATTACK)
    assert post(fight, 0, text="((Thank you for the scene.))").number == 2


def test_stopping_ends_the_clock_and_a_pending_proposal(fight, ada, ben):
    propose(due_in(fight, minutes=-1), ben, WOUND)
    stop(fight_id=fight.pk, player=ada)
    assert is_stopped(fight)
    assert (fresh(fight).deadline, outcomes(fight, ada)) == (None, ["Lapsed: the fight moved on."])


def test_an_agreed_pause_does_not_hold_it_up(fight, ada, ben):
    propose(fight, ada, proposals.PAUSE)
    answer(fight, ben)
    stop(fight_id=fight.pk, player=ada)
    assert is_stopped(fight)


@pytest.mark.parametrize(("by", "named"), [("ada", "Isolde Varr's player"), ("rhea", "The referee")])
def test_nor_does_a_referees(refereed, rhea, request, by, named, verify):  # noqa: F811
    propose(refereed, rhea, proposals.PAUSE)
    stop(fight_id=refereed.pk, player=request.getfixturevalue(by))
    assert f"{named} stopped the fight" in last_words(refereed, rhea)
    assert verify(refereed) == 0


def test_a_player_whose_fighter_is_out_can_still_stop_a_team_fight(ada, ben, outsider, verify):
    fight = begun(ada, ben, outsider, ruleset="d100", sides=(0, 1, 1))
    post(fight, 2, CONCEDE)
    stop(fight_id=fight.pk, player=outsider)
    assert is_stopped(fight)
    assert verify(fight) == 0


def test_a_fight_that_has_ended_stays_as_it_ended(ada, ben):
    stopped, conceded, called_off = (begun(ada, ben) for _ in range(3))
    stop(fight_id=stopped.pk, player=ada)
    post(conceded, 0, CONCEDE)
    challenges.call_off(fight_id=called_off.pk, player=ada)
    for fight in (stopped, conceded, called_off):
        before = fresh(fight)
        stop(fight_id=fight.pk, player=ben)
        assert (fresh(fight).headline, fresh(fight).last_number) == (before.headline, before.last_number)


def test_an_outsider_cannot_stop_it_and_nobody_can_before_it_begins(fight, ada, outsider):
    with pytest.raises(Refused, match="Only its players"):
        stop(fight_id=fight.pk, player=outsider)
    assert fresh(fight).phase == Phase.LIVE
    with pytest.raises(Refused, match="Call it off"):
        stop(fight_id=challenge(ada).pk, player=ada)


def test_the_desk_has_the_button_while_the_fight_is_live_whoever_is_to_move(fight, ada, ben):
    def stop_form(reader):
        return soup(reader.client.get(fight.get_absolute_url())).select_one("#stop form")

    assert stop_form(ada)
    assert ben.client.post(stop_form(ben)["action"]).status_code == 302
    assert is_stopped(fight)
    assert stop_form(ada) is None


def test_the_api_stops_a_fight_and_a_retry_changes_nothing(fight, ada, ben, outsider):
    path = f"/fights/{fight.pk}/stop"
    assert Caller(outsider).post(path, 404) == "id: You have no such fight."
    stopped = Caller(ben).post(path)
    assert (stopped["phase"], stopped["result"]["winners"], stopped["moves"]) == ("over", [], 1)
    assert Caller(ben).post(path)["moves"] == 1
    assert Caller(ada).post(f"/fights/{challenge(ada).pk}/stop", 422).startswith("id: The fight has not begun.")

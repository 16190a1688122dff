from fights.community.profiles.records import Record, record_of
from fights.core import challenges
from fights.core.clock.choices import choose
from fights.core.rulings.stopping import stop
from tests.cast import ATTACK, begun, challenge, fighter, fresh, play_at_random, post
from tests.fights.community.profiles.public import titled
from tests.fights.core.test_clock import due_in
from tests.fights.core.test_rulings import answer, propose, refereed, rhea  # noqa: F401

CONCEDE = {"action": "concede"}


def records(*players):
    return [record_of(each.seats.all()) for each in players]


def test_a_fight_played_out_is_one_win_and_one_loss_whatever_is_said_after(ada, ben):
    over = play_at_random(begun(ada, ben, ruleset="pool"))
    post(over, 0, text="Well fought.")
    [winner] = over.standing.result.winners
    assert records(over.cast[winner].player, over.cast[1 - winner].player) == [Record(won=1), Record(lost=1)]


def test_a_stop_is_put_down_to_whoever_chose_it(fight, ada, ben):
    stop(fight_id=fight.pk, player=ben)
    assert records(ada, ben) == [Record(stopped=1), Record(stopped=1, stopped_by_them=1)]


def test_a_stop_by_agreement_or_by_the_referee_is_put_down_to_nobody(fight, refereed, ada, ben, rhea):  # noqa: F811
    propose(fight, ada, {"ruling": "stop"})
    answer(fight, ben)
    stop(fight_id=refereed.pk, player=rhea)
    assert records(ada, ben, rhea) == [Record(stopped=2), Record(stopped=2), Record()]


def test_a_claimed_win_is_a_timeout_for_the_late_player_and_still_verifies(fight, ada, ben, verify):
    post(fight, 0, ATTACK)
    choose(fight_id=due_in(fight, minutes=-1).pk, player=ada, choice="claim")
    assert records(ada, ben) == [Record(won=1), Record(lost=1, timed_out=1)]
    assert verify(fight) == 0


def test_an_agreed_award_is_no_timeout_and_an_agreed_draw_is_a_draw(ada, ben):
    for ruling in ({"ruling": "award", "side": 1}, {"ruling": "draw"}):
        propose(fight := begun(ada, ben), ada, ruling)
        answer(fight, ben)
    assert records(ada, ben) == [Record(lost=1, drawn=1), Record(won=1, drawn=1)]


def test_sparring_and_fights_with_no_result_are_left_out(ada, ben):
    challenge(ada)
    begun(ada, ben)
    challenges.call_off(fight_id=begun(ada, ben).pk, player=ada)
    sparring = begun(ada, ben)
    post(sparring, 0, CONCEDE)
    titled(sparring, "Practice", is_sparring=True)
    assert records(ada, ben) == [Record(), Record()]


def test_a_team_fight_counts_once_for_a_player_and_once_for_each_fighter(ada, ben):
    fight = begun(ada, ben, ben, ruleset="d100", sides=(0, 1, 1))
    post(fight, 0, CONCEDE)
    assert records(ben) == [Record(won=1)]
    assert [record_of(seat.character.seats.all()).won for seat in fresh(fight).cast] == [0, 1, 1]


def test_a_player_on_both_sides_gains_nothing(ada, ben):
    post(begun(ada, ada, ben, ruleset="d100", sides=(0, 1, 1)), 0, CONCEDE)
    assert records(ada, ben) == [Record(), Record(won=1)]


def test_a_record_outlives_the_opponents_account(ada, ben):
    fight = challenges.join(fight_id=challenge(ada).pk, character=fighter(ben))
    post(fight, 1, CONCEDE)
    ben.delete()
    assert records(ada) == [Record(won=1)]

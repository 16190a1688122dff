from datetime import timedelta

import pytest
from django.utils import timezone

from fights.community.notices.models import Notice
from fights.core.changes import Refused
from fights.core.clock.choices import choices_for, choose
from fights.core.clock.sweep import sweep
from fights.core.rulings import proposals
from fights.models import ClockStage, Fight, Pace, Phase
from rulesets.registry import RULESETS
from tests.cast import ATTACK, begun, fresh, post
from tests.fights.api.caller import Caller
from tests.fights.core.test_rulings import answer, propose


def due_in(fight, **span):
    Fight.objects.filter(pk=fight.pk).update(pace=Pace.DAY, deadline=timezone.now() + timedelta(**span))
    return fresh(fight)


def hours_left(fight):
    return round((fresh(fight).deadline - timezone.now()) / timedelta(hours=1))


def test_a_move_winds_the_clock_but_prose_does_not_and_the_end_stops_it(fight):
    due_in(fight, hours=2)
    post(fight, 0, text="Thinking.")
    assert hours_left(fight) == 2
    post(fight, 0, ATTACK)
    assert hours_left(fight) == 24
    post(fight, 1, {"action": "concede"})
    assert fresh(fight).deadline is None


def test_the_reminder_and_the_deadline_each_fire_once_and_lose_nothing(fight):
    seen = []
    for hours in (5, 3, 2, -1, -2):
        due_in(fight, hours=hours)
        sweep()
        seen.append((fresh(fight).clock_stage, fresh(fight).version - fight.version))
    running, reminded, overdue = ClockStage
    assert seen == [(running, 0), (reminded, 1), (reminded, 1), (overdue, 2), (overdue, 2)]
    assert post(fight, 0, ATTACK).moves == 1


def test_only_those_who_wait_have_choices_and_only_after_the_deadline(fight, ada, ben):
    assert choices_for(due_in(fight, minutes=1), ben) == []
    late = due_in(fight, minutes=-1)
    assert (choices_for(late, ada), choices_for(late, ben)) == ([], ["more_time", "claim"])


def test_more_time_is_a_whole_turn_from_now(fight, ben):
    choose(fight_id=due_in(fight, days=-3).pk, player=ben, choice="more_time")
    assert hours_left(fight) == 24


def test_a_claim_wins_unless_the_late_player_gets_in_first(fight, ada, ben):
    due_in(fight, minutes=-1)
    post(fight, 0, {"action": "defend"})
    with pytest.raises(Refused):
        choose(fight_id=fight.pk, player=ben, choice="claim")
    choose(fight_id=due_in(fight, minutes=-1).pk, player=ada, choice="claim")
    assert (fresh(fight).phase, fresh(fight).standing.result.winners) == (Phase.OVER, [0])


def test_a_teammate_can_skip_the_absent_but_not_claim(ada, ben, outsider):
    fight = begun(ada, ben, outsider, ruleset="d100", sides=(0, 0, 1))
    if fight.standing.waiting == [2]:
        post(fight, 2, {"action": "pass"})
    post(fight, 0, {"action": "pass"})
    assert choices_for(due_in(fight, minutes=-1), ada) == ["more_time", "skip"]
    choose(fight_id=fight.pk, player=ada, choice="skip")
    assert fresh(fight).standing.waiting == [2]


def test_an_agreed_pause_stops_the_clock_until_anyone_resumes(fight, ada, ben):
    propose(due_in(fight, hours=1), ada, proposals.PAUSE)
    assert hours_left(fight) == 1
    answer(fight, ben)
    assert (fresh(fight).deadline, fresh(fight).headline) == (None, "Paused by the players")
    choose(fight_id=fight.pk, player=ben, choice="resume")
    assert hours_left(fight) == 24


def test_nobody_runs_out_of_time_while_the_ruleset_is_gone(fight, ada, ben, monkeypatch):
    Notice.objects.all().delete()
    with monkeypatch.context() as gone:
        gone.delitem(RULESETS, "d20")
        for hours in (3, -1):
            due_in(fight, hours=hours)
            sweep()
            assert hours_left(fight) == 24
        assert Caller(ada).get("/fights?my_turn=true")["fights"] == []
    assert (choices_for(fresh(fight), ben), Notice.objects.count()) == ([], 0)
    assert len(Caller(ada).get("/fights?my_turn=true")["fights"]) == 1

import pytest

from fights.core import following
from fights.core.following import Follower, follow_changes
from fights.core.talk import say
from fights.models import Change, Remark
from tests.cast import ATTACK, RESIST, begun, post


@pytest.fixture
def follow(monkeypatch, db):
    def follow(**takers):
        monkeypatch.setattr(following, "followers", [Follower(name, take) for name, take in takers.items()])
        follow_changes()

    return follow


def test_each_follower_has_each_change_once_and_in_order(fight, follow):
    follow()
    post(fight, 0, ATTACK)
    post(fight, 1, RESIST)
    had = []
    for _ in range(2):
        follow(one=lambda fight, change: had.append(change.last_number))
    assert (had, Change.objects.count()) == ([1, 2], 0)


def test_a_crash_undoes_a_followers_work_and_holds_up_no_other_fight_or_follower(fight, ada, ben, follow):
    other, had = begun(ada, ben), []

    def remark(locked, change):
        say(fight_id=locked.pk, player=ada, key=str(change.version), text="Heard.")

    def crash(locked, change):
        remark(locked, change)
        assert locked == other

    follow(faulty=crash, sound=lambda locked, change: had.append(locked))
    assert (had, [each.fight for each in Remark.objects.all()]) == ([fight, other], [other])
    follow(faulty=remark, sound=lambda locked, change: had.append(locked))
    assert (len(had), Remark.objects.filter(fight=fight).count(), Change.objects.count()) == (2, 1, 0)

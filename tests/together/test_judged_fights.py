"""Judges come and go while a fight is on, and under their rules a move can be empty."""

import pytest
from asgiref.sync import sync_to_async
from django.utils import timezone

from fights.community.mirrors.models import Mirror
from fights.community.privacy.deletion import delete_account
from fights.community.profiles import chapters
from fights.community.seasons.models import Result, Season
from fights.core import editing, posting
from fights.core.changes import Refused
from fights.core.following import follow_changes
from fights.core.judges import join_as_judge, step_down
from fights.core.rulings.stopping import stop
from fights.models import Edit
from tests import cast
from tests.fights.api.caller import Caller
from tests.fights.community.mirrors.conftest import page_of, press, propose, sent, service  # noqa: F401
from tests.fights.core.test_sealing import agree
from tests.fights.live.test_rooms import close_code, connect, next_posts
from tests.fights.pages.writer import Writer


@pytest.fixture
def fight(ada, ben):
    return cast.begun(ada, ben, ruleset="judged", rounds=1)


@pytest.fixture
def judge(fight, outsider):
    join_as_judge(fight_id=fight.pk, player=outsider)
    return outsider


@pytest.mark.django_db(transaction=True)
async def test_a_judge_who_steps_down_is_sent_no_more(fight, ben, judge):
    theirs, players = [await connect(fight.get_absolute_url(), each) for each in (judge, ben)]
    await sync_to_async(cast.post)(fight, 0, text="One.")
    assert await next_posts(theirs) == await next_posts(players) == ["One."]
    await sync_to_async(step_down)(fight_id=fight.pk, player=judge)
    await sync_to_async(cast.post)(fight, 0, text="Two.")
    assert await next_posts(players) == ["Two."]
    assert await close_code(theirs) == 4404
    for socket in (theirs, players):
        await socket.disconnect()


def test_a_ranked_one_counts_in_its_season(fight, ben, judge):
    today = timezone.localdate()
    Season.objects.create(name="Winter", ruleset="judged", starts_on=today, ends_on=today)
    fight.seats.update(is_ranked=True)
    cast.post(fight, 0, {}, "She swings."), cast.post(fight, 1, {}, "He ducks.")
    cast.mark(fight, judge, 2, 9)
    follow_changes()
    assert [result.winner.player for result in Result.objects.all()] == [ben]


@pytest.mark.parametrize("way", ["page", "api"])
def test_a_move_that_is_only_words_can_be_taken_back(fight, ada, ben, verify, way):
    if way == "page":
        Writer(ada, fight).enter({"text": "She swings."}).post()
    else:
        Caller(ada).post(f"/fights/{fight.pk}/posts", 201, key="k", text="She swings.", move={}, seen=0)
    agree(fight, {"ruling": "take_back"}, ada, ben)
    assert (fight.posts.first().undone_by, cast.fresh(fight).seats_owing) == (3, [0])
    stop(fight_id=fight.pk, player=ada)
    assert verify(fight) == 0


def test_a_mirror_waits_for_a_new_judges_leave_and_then_goes_on(fight, ada, ben, outsider, sent):  # noqa: F811
    propose(fight, ada), press(fight, ben, "Agree"), sent()
    join_as_judge(fight_id=fight.pk, player=outsider)
    cast.post(fight, 0, text="Meanwhile.")
    assert sent() == []
    assert [notice.path for notice in outsider.notices.all()] == [page_of(fight)]
    press(fight, outsider, "Agree")
    assert [message.splitlines()[-1] for message in sent()] == ["Meanwhile."]


def test_a_mirror_does_not_wait_for_a_judge_who_has_gone(fight, ada, ben, judge, sent):  # noqa: F811
    propose(fight, ada), press(fight, ben, "Agree")
    assert sent() == []
    step_down(fight_id=fight.pk, player=judge)
    assert len(sent()) == 1
    assert Mirror.objects.get().stage == "on"


def test_a_judge_cannot_make_it_a_chapter_of_their_own_story(fight, ben, judge):
    own = cast.begun(judge, ben)
    assert not chapters.linkable(own, judge)
    with pytest.raises(Refused):
        chapters.link(fight_id=own.pk, other_id=fight.pk, player=judge)


def test_a_former_judges_earlier_wording_goes_with_their_account(fight, judge):
    posting.submit(fight_id=fight.pk, player=judge, seat=None, key="k", text="Call me on 555 0100.")
    editing.rewrite(fight_id=fight.pk, player=judge, number=1, part="text", text="Good luck.")
    step_down(fight_id=fight.pk, player=judge)
    delete_account(player=judge)
    assert not Edit.objects.exists()

from datetime import timedelta
from pathlib import Path

import pytest
from django.utils import timezone

from fights.community.notices.models import Notice
from fights.core import posting
from fights.core.clock.choices import choices_for, choose
from fights.core.following import follow_changes
from fights.core.rulings import consent
from fights.models import Draft, Fight, Pace, SealedPost
from rulebooks.publishing import publish
from rulesets.errors import Illegal
from tests import cast
from tests.fights.api.caller import Caller
from tests.fights.pages.writer import Writer

STRIKE, GUARD, FEINT, CONCEDE = ({"action": each} for each in ("strike", "guard", "feint", "concede"))


@pytest.fixture
def fight(ada, ben):
    return cast.begun(ada, ben, ruleset="secret-moves")


@pytest.fixture
def three(ada, ben, outsider):
    return cast.begun(ada, ben, outsider, ruleset="secret-moves", sides=(0, 1, 2))


def log(fight):
    moves = fight.posts.filter(seat__isnull=False, move__isnull=False)
    return [(post.seat.number, post.move["action"], post.text) for post in moves]


def agree(fight, ruling, proposer, *others):
    consent.propose(fight_id=fight.pk, player=proposer, ruling=ruling, seen=cast.fresh(fight).moves)
    for other in others:
        consent.answer(fight_id=fight.pk, player=other, proposal_id=fight.proposals.last().pk, agrees=True)


def test_moves_wait_outside_the_log_and_are_appended_in_seat_order(fight, verify):
    assert cast.post(fight, 1, GUARD, "First thought.").is_sealed
    cast.post(fight, 1, FEINT, "Second thought.")
    waiting = cast.fresh(fight)
    assert (waiting.moves, waiting.last_number, waiting.seats_owing, waiting.state) == (0, 0, [0], fight.state)
    assert cast.post(fight, 0, STRIKE, "Mine.", seen=0).number == 1
    assert log(fight) == [(0, "strike", "Mine."), (1, "feint", "Second thought.")]
    assert cast.fresh(fight).seats_owing == [0, 1]
    assert not SealedPost.objects.exists()
    assert verify(cast.play_at_random(fight)) == 0


def test_a_rule_can_show_a_move_to_someone_who_has_yet_to_answer_it(ada, ben):
    text = (Path(__file__).parents[3] / "examples/rulebooks/three-lines.toml").read_text()
    fight = cast.begun(ada, ben, ruleset=publish(author=ada, text=text).key)
    cast.post(fight, 1, {"action": "attack", "line": "low"}, "At the knee.")
    page = Writer(ada, fight)
    assert "At the knee." not in page.says("main")
    page.enter({"move0.action": "look"}).post()
    assert "At the knee." in page.says("#posts")
    assert not cast.post(fight, 0, {"action": "meet"}).is_sealed


def test_an_illegal_move_is_refused_and_leaves_the_sealed_one(fight):
    cast.post(fight, 0, GUARD)
    with pytest.raises(Illegal):
        cast.post(fight, 0, {"action": "dance"})
    assert SealedPost.objects.get().move == GUARD


def test_a_replacement_that_comes_after_the_reveal_is_stale(fight):
    cast.post(fight, 0, GUARD), cast.post(fight, 1, GUARD)
    with pytest.raises(posting.Stale):
        cast.post(fight, 0, STRIKE, seen=0)


def test_the_api_answers_201_and_no_key_counts_twice(fight, ada, ben):
    as_ada, as_ben, path = Caller(ada), Caller(ben), f"/fights/{fight.pk}"
    as_ada.post(f"{path}/posts", 201, key="words", text="Before.")
    sealed = as_ada.move(fight.pk, GUARD, key="a", text="Hush.")
    assert (sealed["sealed"], sealed["number"], sealed["waiting"], sealed["dice"]) == (True, None, [1], [])
    as_ada.move(fight.pk, FEINT, key="b")
    assert as_ada.move(fight.pk, GUARD, 200, key="a")["move"] == FEINT
    assert as_ada.post(f"{path}/posts", 200, key="b", text="Aloud.")["sealed"]
    assert as_ada.move(fight.pk, STRIKE, 200, key="words")["number"] == 1
    hers, his = as_ada.get(path), as_ben.get(path)
    assert (hers["prompt"], [each["move"] for each in hers["sealed_posts"]]) == (None, [FEINT])
    assert (his["sealed_by"], his["sealed_posts"], his["moves"], his["prompt"]["seat"]) == ([0], [], 0, 1)
    assert as_ben.move(fight.pk, GUARD)["number"] == 3
    assert as_ada.move(fight.pk, FEINT, 200, key="b")["number"] == 2


def test_its_writer_reads_and_replaces_it_on_the_page(fight, ada):
    page = Writer(ada, fight).enter({"text": "She dips.", "move0.action": "feint"}).post()
    assert "She dips." in page.says("#sealed")
    assert (page.says("#move-words"), page.says("#do-move"), page.inputs["text"]) == ("Feint", "Replace it", [""])
    page.post()  # a second tap
    assert SealedPost.objects.values_list("move", "text").get() == (FEINT, "She dips.")
    page.enter({"move0.action": "guard"}).post()
    page.reload(sealed="")
    assert page.inputs["text"] == ["She dips."]
    page.enter({"text": "She waits."}).post()
    cast.post(fight, 1, STRIKE)
    assert log(fight)[0] == (0, "guard", "She waits.")
    page.update()
    assert (page.says("#sealed"), page.says("#new-task"), page.says("#move-words")) == ("", "", "Strike")


def test_whoever_sealed_first_is_told_of_the_next_round(fight, ada):
    cast.post(fight, 0, GUARD)
    follow_changes()
    assert not Notice.objects.filter(player=ada, read_at=None).exists()
    cast.post(fight, 1, GUARD)
    follow_changes()
    assert [(each.player, each.text[:9]) for each in Notice.objects.filter(read_at=None)] == [(ada, "Your turn")]


def test_a_concession_hands_the_words_back_unread(fight, ada):
    cast.post(fight, 0, GUARD, "Never read.")
    cast.post(fight, 1, CONCEDE)
    assert log(fight) == [(1, "concede", "")]
    assert Draft.objects.get(player=ada).text == "Never read."
    assert not SealedPost.objects.exists()


def test_when_a_third_fighter_leaves_a_move_that_still_fits_is_played(three, verify):
    cast.post(three, 0, STRIKE | {"target": 1}), cast.post(three, 1, STRIKE | {"target": 2}, "At her.")
    cast.post(three, 2, CONCEDE)
    assert (cast.fresh(three).sealed_by, cast.fresh(three).seats_owing) == ([0], [1])
    assert Draft.objects.get().text == "At her."
    cast.post(three, 1, GUARD)
    assert [action for _, action, _ in log(three)] == ["concede", "strike", "guard"]
    assert verify(cast.play_at_random(three)) == 0


def test_a_take_back_undoes_the_whole_reveal_and_what_was_sealed_since(fight, ada, ben, verify):
    cast.post(fight, 0, STRIKE), cast.post(fight, 1, FEINT)
    cast.post(fight, 0, GUARD, "For round two.")
    agree(fight, {"ruling": "take_back"}, ben, ada)
    now = cast.fresh(fight)
    assert (now.state, now.sealed_by, now.seats_owing) == (fight.state, [], [0, 1])
    assert verify(cast.play_at_random(fight)) == 0


def test_skipping_the_last_one_owed_reveals_the_rest(fight, ada, ben, verify):
    cast.post(fight, 0, STRIKE)
    agree(fight, {"ruling": "skip", "seat": 1}, ada, ben)
    assert log(fight) == [(0, "strike", "")]
    assert verify(cast.play_at_random(fight)) == 0


def test_sealing_stops_ones_own_clock_and_not_the_others(fight, ada, ben):
    deadline = timezone.now() - timedelta(minutes=1)
    Fight.objects.update(pace=Pace.DAY, deadline=deadline)
    cast.post(fight, 0, STRIKE)
    now = cast.fresh(fight)
    assert (now.deadline, choices_for(now, ada), choices_for(now, ben)) == (deadline, ["more_time", "claim"], [])
    choose(fight_id=fight.pk, player=ada, choice="claim")
    assert [seat.ending for seat in cast.fresh(fight).cast] == ["won", "timed_out"]

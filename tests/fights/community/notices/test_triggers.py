import pytest
from django.db import transaction

from accounts.models import Player
from fights.community.notices import triggers
from fights.community.notices.models import Notice
from fights.community.notices.telling import notify
from fights.core import challenges, log, rematches
from fights.core.changes import locked_fight
from fights.core.clock.sweep import sweep
from fights.core.following import follow_changes
from fights.models import Fight, Post
from rulesets.registry import RULESETS
from tests import cast
from tests.cast import ATTACK, RESIST, begun, fresh, play_at_random, post
from tests.fights.core.test_clock import due_in
from tests.fights.core.test_rulings import answer, propose

CONCEDE = {"action": "concede"}


def told():
    """Who has been told what since this was last called."""
    follow_changes()
    new = list(Notice.objects.filter(addressed=False).order_by("player", "pk"))
    Notice.objects.update(addressed=True)
    return [(notice.player.name, notice.kind) for notice in new]


def test_only_the_challenger_hears_that_a_challenge_was_accepted(fight):
    assert told() == [("Ada", "challenge")]
    ours, theirs = fight.names
    assert Notice.objects.get().text == f"{theirs} accepted, and the fight has begun. Your turn: {ours} to act."


def test_a_visit_of_two_moves_makes_one_notice_which_links_to_its_post(fight):
    post(fight, 0, ATTACK)
    told()
    post(fight, 1, RESIST)
    post(fight, 1, text="A word between.")
    last = post(fight, 1, ATTACK, "Secret prose.")
    assert told() == [("Ada", "turn")]
    notice = Notice.objects.unread().get()
    assert (notice.text, notice.path) == (f"Your turn: {fight.names[0]} to resist.", last.get_absolute_url())


@pytest.mark.parametrize("ruleset", RULESETS)
def test_whoever_is_waited_on_has_been_told_once_and_nobody_of_their_own_post(ada, ben, ruleset):
    fight = begun(ada, ben, ruleset=ruleset)
    for seed in range(16):
        told()
        before, fight = fight, play_at_random(fight, moves=1, seed=seed)
        mover = fight.posts.last().seat
        other = fight.cast[1 - mover.number]
        if fight.has_ended:
            assert told() == [(other.player.name, "result")]
            break
        is_news = other.owes and not before.cast[other.number].owes
        assert told() == ([(other.player.name, "turn")] if is_news else [])


def test_a_player_with_two_seats_is_told_once_and_only_when_the_fight_begins(ada, ben, outsider):
    fight = cast.challenge(ada, "d100", sides=(0, 1, 1, 1))
    for seat in (1, 2):
        challenges.join(fight_id=fight.pk, character=cast.fighter(ben, "d100"), seat=seat)
    assert told() == []
    challenges.join(fight_id=fight.pk, character=cast.fighter(outsider, "d100"), seat=3)
    assert told() == [("Ada", "challenge"), ("Ben", "challenge")]


@pytest.mark.parametrize(("last", "others"), [("Olga", ["Ada", "Ben"]), ("Ben", ["Ada", "Olga"])])
def test_a_named_referee_hears_of_the_beginning_unless_they_began_it(ada, ben, outsider, last, others):
    fight = challenges.create_challenge(character=cast.fighter(ada), title="The bridge", referee_name="Olga")
    arrivals = {
        "Ben": lambda: challenges.join(fight_id=fight.pk, character=cast.fighter(ben)),
        "Olga": lambda: challenges.join_as_referee(fight_id=fight.pk, player=outsider),
    }
    for name in sorted(arrivals, key=last.__eq__):
        arrivals[name]()
    assert told() == [(name, "challenge") for name in others]


def test_a_result_reaches_the_referee_too_and_closing_posts_are_not_news(fight, outsider):
    Fight.objects.update(referee=outsider)
    post(fight, 0, ATTACK)
    told()
    post(fight, 0, CONCEDE)
    post(fight, 0, text="She limps home.")
    assert told() == [("Ben", "result"), ("Olga", "result")]
    assert [notice.kind for notice in Notice.objects.filter(player__name="Ben").unread()] == ["result"]


def test_a_post_with_no_seat_or_author_that_passes_the_turn_is_told(fight):
    post(fight, 0, ATTACK)
    told()
    with locked_fight(fight.pk) as locked:
        locked.standing = locked.opening_standing
        for seat in locked.cast:
            seat.owes = not seat.owes
        log.append(locked, Post(fight=locked, key="ruling"))
    assert told() == [("Ada", "turn")]


def test_a_rematch_is_told_to_the_other_player_each_way(fight, ada, ben):
    post(fight, 0, CONCEDE)
    told()
    rematch = rematches.rematch(fight_id=fight.pk, player=ben)
    rematches.rematch(fight_id=fight.pk, player=ben)
    assert told() == [("Ada", "challenge")]
    assert rematch.notices.get().text == f"{rematch.names[1]} offers a rematch."
    rematches.accept(fight_id=rematch.pk, player=ada)
    assert told() == [("Ben", "challenge")]


def test_calling_off_withdraws_the_call_to_act(fight, ben):
    challenges.call_off(fight_id=fight.pk, player=ben)
    follow_changes()
    assert not Notice.objects.unread()


def test_programs_and_closed_accounts_are_never_told(ada, ben):
    program = Player.objects.create_user("sparring-partner")
    member = Player.objects.create_user("member", password="a password", name="Meg")
    ben.is_active = False
    notify(players=[ada, ben, program, member, None], fight=None, kind="deadline", text="Hi", path="/", once="1")
    assert told() == [("Ada", "deadline"), ("Meg", "deadline")]


def test_a_repeat_is_nothing_and_a_rollback_takes_the_notice_with_it(fight, ada):
    told()
    notice = {"players": [ada, ada], "fight": fight, "kind": "proposal", "text": "Hi", "path": "/"}
    notify(**notice, once="1")
    notify(**notice, once="1")
    with transaction.atomic():
        notify(**notice, once="2")
        transaction.set_rollback(True)
    assert told() == [("Ada", "proposal")]


@pytest.mark.parametrize(
    "path", ["/invite/a/", "/referee/a/", "/watch/a/", "//example.org", "/\\example.org", "fights", "/a b"]
)
def test_a_notice_cannot_link_to_a_secret_or_another_site(ada, path):
    with pytest.raises(ValueError, match="no secret"):
        notify(players=[ada], fight=None, kind="turn", text="Hi", path=path, once="1")


def test_a_fault_in_the_notices_leaves_the_move_standing_and_they_are_made_later(fight, monkeypatch, caplog):
    told()
    with monkeypatch.context() as faulty:
        faulty.setattr(triggers, "notify", lambda **notice: Notice.objects.create(player=None))
        post(fight, 0, ATTACK)
        assert told() == []
    assert fresh(fight).moves == 1
    assert "The notices follower is stuck" in caplog.text
    triggers.FOLLOWER.stuck_until.clear()
    assert told() == [("Ben", "turn")]


def test_a_proposal_is_told_once_to_those_who_must_answer_it(fight, ada, ben):
    told()
    propose(fight, ada, {"ruling": "draw"})
    post(fight, 0, text="Well?")
    assert told() == [("Ben", "proposal")]
    answer(fight, ben)
    assert told() == [("Ada", "result")]


def test_one_reminder_comes_before_a_deadline_and_everyone_hears_when_it_passes(fight):
    told()
    due_in(fight, hours=3)
    sweep()
    post(fight, 1, text="No hurry.")
    sweep()
    assert told() == [("Ada", "deadline")]
    assert Notice.objects.latest("pk").text.endswith("You have 3 hours left.")
    due_in(fight, hours=-1)
    sweep()
    sweep()
    assert told() == [("Ada", "deadline"), ("Ben", "deadline")]

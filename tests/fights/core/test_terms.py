"""Consent is to what was shown."""

from datetime import timedelta

import pytest
from django.utils import timezone

from fights.community.notices.models import Notice
from fights.community.privacy.deletion import delete_account
from fights.community.profiles.chapters import other_chapters
from fights.core import challenges, rematches
from fights.core.changes import Refused
from fights.core.clock.choices import choices_for, choose
from fights.core.following import follow_changes
from fights.core.rulings import consent, proposals
from fights.models import Fight, Phase, Post
from tests.cast import ATTACK, RESIST, begun, fresh, inputs, post, soup
from tests.fights.core.test_clock import due_in, hours_left
from tests.fights.core.test_rulings import TAKE_BACK, WOUND, answer, hp, outcomes, propose, refereed, rhea  # noqa: F401
from tests.fights.exports.logs import fetch

CONCEDE = {"action": "concede"}


def page(player, fight):
    return soup(player.client.get(fight.get_absolute_url()))


def press(player, fight, address, shown=None, **typed):
    """Sends a form of the fight's page, as it was shown."""
    form = (shown or page(player, fight)).select_one(f'form[action$="/{address}/"]')
    return player.client.post(form["action"], inputs(form) | typed, follow=True)


def unread(player):
    follow_changes()
    return [notice.text for notice in Notice.objects.filter(player=player).unread()]


@pytest.fixture
def ended(fight):
    post(fight, 1, CONCEDE)
    return fresh(fight)


@pytest.fixture
def wounded(ada, ben):
    fight = begun(ada, ben, ruleset="d100")
    propose(fight, ada, WOUND | {"value": 1})
    answer(fight, ben)
    post(fight, 1, CONCEDE)
    return fresh(fight)


def test_a_continued_story_is_offered_as_that_with_how_it_would_begin(wounded, ada, ben):
    press(ada, wounded, "continue", hours=1)
    sequel = Fight.objects.get(follows=wounded)
    assert "offers to continue the story 1 hour later, wounds and all" in unread(ben)[-1]
    assert "The next chapter is on offer" in page(ben, wounded).select_one("#again").text
    offer = page(ben, sequel).select_one("#accept").text
    press(ben, sequel, "accept")
    start = fresh(sequel).standing.fighters[1].meters[0]
    assert start.value < start.maximum
    assert f"{start.value}/{start.maximum}" in offer
    assert "rematch" not in offer


@pytest.mark.parametrize(("first", "second"), [("rematch", "continue"), ("continue", "rematch")])
def test_two_different_offers_at_once_seat_nobody_in_the_other(ended, ada, ben, first, second):
    bens_page = page(ben, ended)
    press(ada, ended, first)
    assert "already an offer of another kind" in press(ben, ended, second, bens_page).text
    offered = Fight.objects.get(follows=ended)
    assert (offered.phase, other_chapters(offered).exists()) == (Phase.OPEN, first == "continue")


def test_two_offers_of_different_hours_differ_too(wounded, ada, ben):
    rematches.rematch(fight_id=wounded.pk, player=ada, hours=1)
    with pytest.raises(Refused, match="1 hour later"):
        rematches.rematch(fight_id=wounded.pk, player=ben, hours=6)


def edit(seat, **changes):
    character = seat.character
    character.sheet = seat.fight.cast[0].sheet
    vars(character).update(changes)
    character.save()


def test_a_retired_fighter_comes_as_it_was(ended, ada):
    edit(ended.cast[1], retired=True, name="Another")
    again = rematches.rematch(fight_id=ended.pk, player=ada)
    assert (again.cast[1].sheet, again.cast[1].name, again.cautions) == (ended.cast[1].sheet, ended.cast[1].name, [])


def test_everyone_is_told_of_an_edited_fighter_before_they_are_seated(ended, ada, ben):
    adas_page, bens_page = page(ada, ended), page(ben, ended)
    edit(ended.cast[1])
    assert "has been edited since" in soup(press(ada, ended, "rematch", adas_page)).select_one("#again").text
    assert not Fight.objects.filter(follows=ended)

    press(ada, ended, "rematch")
    assert "has been edited" in soup(press(ben, ended, "rematch", bens_page)).select_one("#accept").text
    again = Fight.objects.get(follows=ended)
    assert "has been edited" in soup(press(ben, again, "accept")).select_one("#opening").text
    assert (fresh(again).phase, again.cast[1].sheet) == (Phase.LIVE, ended.cast[0].sheet)


def test_the_old_page_hears_that_its_rematch_was_called_off(ended, ada, ben, django_capture_on_commit_callbacks):
    offered = rematches.rematch(fight_id=ended.pk, player=ada)
    before = fresh(ended).setup_version
    with django_capture_on_commit_callbacks(execute=True):
        challenges.call_off(fight_id=offered.pk, player=ada)
    assert fresh(ended).setup_version > before
    assert "on offer" not in page(ben, ended).text


def test_no_rematch_is_offered_against_a_deleted_account(ended, ada, ben):
    before = fresh(ended).version
    delete_account(player=ben)
    assert fresh(ended).version > before  # so that an open page asks for its desk again
    assert "rematch" not in page(ada, ended).select_one("#again").text


def test_a_take_back_names_and_marks_all_that_it_undoes(fight, ada, ben, verify):
    post(fight, 0, ATTACK)
    propose(fight, ada, WOUND)
    answer(fight, ben)
    propose(fight, ben, TAKE_BACK)
    assert "and with it the ruling in post 3 (Change" in page(ada, fight).select_one("#proposal").text
    answer(fight, ada)
    assert hp(fight) == [10, 10]
    assert "It also undoes the ruling in post 3" in page(ada, fight).select_one("#post-5").text
    taken_back = "Taken back, in post 5."
    assert outcomes(fight, ada) == [taken_back, "Agreed.", taken_back, "Agreed."]
    assert fetch(ada.client, f"{fight.get_absolute_url()}export/fight.txt").count(taken_back) == 2
    post(fight, 0, CONCEDE)
    assert verify(fight) == 0


def test_an_answer_that_comes_too_late_is_not_passed_off_as_counted(fight, ada, ben):
    propose(fight, ada, WOUND)
    answer(fight, ada, agrees=False)
    with pytest.raises(Refused, match="Withdrawn"):
        answer(fight, ben)


@pytest.mark.parametrize("rulings", [[WOUND], [proposals.PAUSE, proposals.RESUME]])
def test_more_time_outlasts_a_ruling_and_ends_with_the_turn(refereed, rhea, rulings):  # noqa: F811
    due_in(refereed, hours=20)
    choose(fight_id=refereed.pk, player=rhea, choice="more_time")
    for ruling in rulings:
        propose(refereed, rhea, ruling)
    assert hours_left(refereed) == 44
    post(refereed, 0, ATTACK)
    assert hours_left(refereed) == 24


def test_a_second_tap_gives_no_second_extension(refereed, rhea):  # noqa: F811
    shown = page(rhea, due_in(refereed, hours=20))
    for _ in range(2):
        press(rhea, refereed, "clock", shown, do="more_time")
    assert hours_left(refereed) == 44


def wait_out_the_deadline(fight):
    Post.objects.update(created_at=timezone.now() - timedelta(hours=3))
    return due_in(fight, hours=-1)


def test_nobody_can_claim_while_they_owe_an_answer_and_the_wait_is_given_back(fight, ada, ben):
    post(fight, 0, ATTACK)
    propose(fight, ben, TAKE_BACK)
    assert choices_for(wait_out_the_deadline(fight), ada) == ["more_time"]
    answer(fight, ada, agrees=False)
    assert (choices_for(fresh(fight), ada), hours_left(fight)) == ([], 24)

    propose(fight, ben, TAKE_BACK)
    wait_out_the_deadline(fight)
    answer(fight, ada, agrees=False)
    assert hours_left(fight) == 2


def test_a_proposal_made_after_the_deadline_buys_no_time(fight, ada, ben):
    post(fight, 0, ATTACK)
    due_in(fight, hours=-1)
    propose(fight, ben, TAKE_BACK)
    answer(fight, ada, agrees=False)
    assert "claim" in choices_for(fresh(fight), ada)


def test_claiming_the_win_has_a_second_step(fight, ben):
    [button] = page(ben, due_in(fight, hours=-1)).select("[value=claim]")
    assert "cannot be undone" in button.find_parent("details").text


@pytest.mark.parametrize(("agrees", "news"), [(False, "Declined."), (True, "HP from 10 to 3.")])
def test_whoever_must_act_hears_of_the_answer_and_nobody_is_still_asked(fight, ada, ben, agrees, news):
    propose(fight, ada, WOUND)
    assert "proposes" in unread(ben)[0]
    answer(fight, ben, agrees)
    assert unread(ben) == []
    [notice] = unread(ada)
    assert f"{news} Your turn" in notice


def test_a_withdrawn_proposal_asks_for_no_answer(fight, ada, ben):
    propose(fight, ada, WOUND)
    assert unread(ben)
    answer(fight, ada, agrees=False)
    assert unread(ben) == []


def test_whoever_is_given_more_time_hears_of_it(fight, ada, ben):
    choose(fight_id=due_in(fight, hours=-1).pk, player=ben, choice="more_time")
    assert any(text.startswith("More time for") for text in unread(ada))


@pytest.mark.parametrize("extension", ["txt", "html", "md"])
def test_a_rulings_reason_is_no_part_of_the_story_and_exports_say_how_it_went(fight, ada, ben, extension):
    post(fight, 0, ATTACK, "She lunges.")
    post(fight, 1, RESIST)
    consent.propose(fight_id=fight.pk, player=ada, ruling=WOUND, seen=2, text="I miscounted")
    answer(fight, ben, agrees=False)
    story, whole = (fetch(ada.client, f"/fights/{fight.pk}/export/{name}.{extension}") for name in ("story", "fight"))
    assert ("She lunges" in story, "miscounted" in story) == (True, False)
    assert ("miscounted" in whole, "Declined" in whole) == (True, True)

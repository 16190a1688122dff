"""What an organiser does by hand."""

from datetime import timedelta

import pytest
from django.utils import timezone

from fights.community.profiles.awards import awards_of
from fights.community.tournaments import absences, entering, organising
from fights.community.tournaments.display import Display
from fights.community.tournaments.models import MatchFight, Tournament
from fights.community.tournaments.plans import Format
from fights.core.changes import Refused
from fights.models import Fight, Pace
from tests import cast
from tests.fights.community.tournaments.cups import Cup

pytestmark = pytest.mark.django_db


def shown(cup):
    return [wording for _, wording in Display(cup.board).decisions]


def test_a_replay_takes_back_what_followed_from_the_match():
    cup = Cup(4, Format.DOUBLE).start()
    cup.win(4, 1), cup.win(2, 3)
    followed = cup.fights.values()
    cup.correct(organising.replay, 1, 4)
    assert (set(cup.fights), {cast.fresh(each).phase for each in followed}) == ({(1, 4)}, {"called_off"})
    cup.win(1, 4)
    assert (set(cup.fights), shown(cup)) == ({(1, 2), (3, 4)}, ["The organiser had match 1 fought again."])


def test_no_correction_loses_a_later_fight_unasked():
    cup = Cup(3).start()
    cup.win(3, 2), cup.begin(1, 3)
    with pytest.raises(Refused, match="Match 2 follows"):
        cup.correct(organising.award, 2, 3, entry_id=cup.entries[1].pk)
    assert shown(cup) == []
    cup.correct(organising.replay, 1, 3)
    cup.correct(organising.award, 2, 3, entry_id=cup.entries[1].pk)
    assert (cup.outcome(2, 3), set(cup.fights)) == (("awarded", 2), {(1, 2)})


def test_an_award_ends_the_fight_and_its_thread_says_why(verify):
    cup = Cup(2).start()
    fight = cup.begin(1, 2)
    cup.correct(organising.award, 1, 2, entry_id=cup.entries[1].pk)
    assert (cup.champion, shown(cup)) == (2, [f"The organiser awarded match 1 to {cup.entries[1]}."])
    assert "The organiser has awarded this match." in cup.players[0].client.get(fight.get_absolute_url()).text
    assert verify(fight) == 0


def test_a_second_tap_or_a_stale_page_changes_nothing():
    cup = Cup(2).start()
    asked = {**cup.by, "position": 0, "seen": cup.board.mark_of(0)}
    organising.replay(**asked)
    with pytest.raises(Refused, match="moved on"):
        organising.replay(**asked)
    assert Fight.objects.count() == 2


def test_a_final_can_be_corrected_for_a_week():
    cup = Cup(2).start()
    cup.win(1, 2)
    cup.correct(organising.replay, 1, 2)
    assert (cup.champion, cup.row.phase) == (None, "live")
    cup.win(2, 1)
    assert cup.champion == 2
    Tournament.objects.update(ended_at=timezone.now() - timedelta(days=8))
    with pytest.raises(Refused, match="no longer"):
        cup.correct(organising.replay, 1, 2)


@pytest.mark.parametrize("audience", ["anyone", "private"])
def test_the_title_goes_on_the_champions_character_and_follows_a_correction(audience, outsider):
    def titles(reader):
        return [[str(each) for each in awards_of(entry.character.persona, reader)] for entry in cup.entries]

    cup = Cup(2, audience=audience).start()
    final = cup.win(1, 2)
    assert (cup.champion, cup.row.award.fight) == (1, final)
    assert (
        "Champion of The Spring Cup"
        in cup.players[0].client.get(f"/fighters/{cup.entries[0].character_id}/record/").text
    )
    cup.correct(organising.award, 1, 2, entry_id=cup.entries[1].pk)
    assert titles(cup.players[0]) == [[], ["Champion of The Spring Cup"]]
    assert any(titles(outsider)) == (audience == "anyone")


def test_a_replay_lets_two_who_were_absent_back_in():
    cup = Cup(2, pace=Pace.DAY).start()
    MatchFight.objects.update(take_places_by=timezone.now())
    absences.sweep()
    assert (cup.champion, cup.row.phase) == (None, "over")
    cup.correct(organising.replay, 1, 2)
    cup.win(2, 1)
    assert cup.champion == 2


@pytest.mark.parametrize("has_withdrawn", [False, True])
def test_a_reserve_takes_a_place_and_earlier_matches_keep_who_fought_them(has_withdrawn, ada):
    cup = Cup(4).start()
    cup.win(4, 1), cup.win(2, 3), cup.begin(2, 4)
    reserve = cup.enter(ada, as_reserve=True)
    if has_withdrawn:
        entering.withdraw(tournament_id=cup.pk, player=cup.players[3])
    organising.replace(**cup.by, entry_id=cup.entries[3].pk, reserve_id=reserve.pk)
    assert cup.win(4, 2).cast[1].player == ada
    assert (cup.board.tournament.champion, cup.board.winner(0)) == (reserve, cup.entries[3])
    assert shown(cup) == [f"The organiser replaced {cup.entries[3]} with {reserve}."]


def test_no_reserve_replaces_one_who_was_beaten(ada):
    cup = Cup(4).start()
    cup.win(1, 4)
    assert cup.outcome(1, 4) == ("fought", 1)
    with pytest.raises(Refused, match="no match left"):
        organising.replace(**cup.by, entry_id=cup.entries[3].pk, reserve_id=cup.enter(ada, as_reserve=True).pk)


def test_one_who_was_removed_cannot_enter_again_but_one_who_withdrew_can(ada, ben):
    cup = Cup([ada, ben])
    organising.remove(**cup.by, entry_id=cup.entries[0].pk)
    entering.withdraw(tournament_id=cup.pk, player=ben)
    with pytest.raises(Refused, match="not open to you"):
        cup.enter(ada)
    assert [cup.enter(ben)] == cup.board.entrants


def test_calling_it_off_ends_every_fight():
    cup = Cup(4).start()
    cup.begin(1, 4)
    organising.call_off(**cup.by)
    assert (cup.fights, cup.row.phase) == ({}, "called_off")
    assert all(fight.has_ended for fight in Fight.objects.all())


def test_only_the_organiser_or_a_host_decides(ada):
    cup = Cup(2).start()
    cup.by["player"] = ada
    with pytest.raises(Refused, match="organiser"):
        cup.correct(organising.replay, 1, 2)
    ada.is_superuser = True
    cup.correct(organising.replay, 1, 2)
    assert shown(cup) == ["The host had match 1 fought again."]

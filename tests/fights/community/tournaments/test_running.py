"""What a tournament does by itself."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from fights.community.lobby.blocks import block
from fights.community.moderation.bans import ban
from fights.community.privacy.deletion import delete_account
from fights.community.privacy.merging import merge_guest
from fights.community.tournaments import absences, entering, organising, running
from fights.community.tournaments.models import Audience, MatchFight, Seeding, Tournament
from fights.community.tournaments.plans import Format
from fights.core import challenges, rematches
from fights.core.changes import Refused
from fights.core.following import follow_changes
from fights.core.rulings import consent
from fights.core.rulings.stopping import stop
from fights.models import Change, Cursor, Fight, Pace
from rulebooks.drafts import replace_text
from rulebooks.publishing import publish, publish_draft
from rulesets.dice import FairDice
from rulesets.errors import Illegal
from rulesets.registry import RULESETS
from rulesets.rulebook import starter_text
from tests import cast
from tests.fights.community.tournaments.cups import Cup

pytestmark = pytest.mark.django_db


def told(player):
    follow_changes()
    return [notice.text for notice in player.notices.order_by("pk")]


def later(monkeypatch, **time):
    then = timezone.now() + timedelta(**time)
    monkeypatch.setattr(absences.timezone, "now", lambda: then)
    absences.sweep()


def test_five_players_fight_four_fights_and_each_is_told(verify):
    cup = Cup(5, pace=Pace.DAY).start()
    assert set(cup.fights) == {(4, 5), (2, 3)}
    assert told(cup.players[0]) == [
        "The Spring Cup: it has begun. You will get a notice when your first fight is ready."
    ]
    [notice] = told(cup.players[4])
    assert notice.startswith("Quarter-finals: ")
    assert notice.endswith(" Take your place within 1 day.")
    cup.win(5, 4), cup.win(2, 3), cup.win(5, 1)
    final = cup.win(5, 2)
    assert (cup.champion, cup.row.phase, Fight.objects.count(), final.round_name) == (5, "over", 4, "Final")
    assert told(cup.organiser) == [f"The Spring Cup: {cup.entries[4]} is the champion."]
    assert (verify(final), Change.objects.count()) == (0, 0)


def test_a_sheet_is_frozen_and_a_salt_comes_after_the_commitment(ada, ben):
    cup = Cup([ada, ben])
    ada.characters.update(name="Renamed", sheet={})
    fight = cup.start().fights[1, 2]
    assert (fight.cast[0].name, fight.cast[0].sheet, fight.salt) == (cup.entries[0].name, cup.entries[0].sheet, ",")
    rematches.accept(fight_id=fight.pk, player=ada, salt="a")
    begun = rematches.accept(fight_id=fight.pk, player=ben, salt="b")
    assert (begun.commitment, begun.salt, begun.phase) == (fight.commitment, "a,b", "live")


@pytest.mark.parametrize("audience", Audience)
def test_its_fights_are_as_public_as_it_is(audience):
    fight = Cup(2, audience=audience).start().begin(1, 2)
    assert fight.is_listed == (audience != Audience.PRIVATE)


def test_a_move_in_a_match_costs_no_more_than_any_other_and_wakes_no_follower(fight):
    def statements(fight):
        with CaptureQueriesContext(connection) as captured:
            cast.post(fight, 0, cast.ATTACK)
        return len(captured)

    match = Cup(2, options={"first": 0}).start().begin(1, 2)
    follow_changes()
    before = list(Cursor.objects.filter(follower="tournaments").values_list("fight", "version"))
    assert statements(match) == statements(fight)
    follow_changes()
    assert list(Cursor.objects.filter(follower="tournaments").values_list("fight", "version")) == before
    assert ([each for each, _ in before], Change.objects.count()) == ([match.pk], 0)


def test_the_draw_can_be_checked():
    cup = Cup(6, seeding=Seeding.DRAW).start()
    dice = FairDice(bytes.fromhex(cup.row.seed), ",".join(entry.salt for entry in cup.entries))
    left = list(cup.entries)
    assert cup.board.entrants == [left.pop(dice.roll(sides) - 1) for sides in range(6, 0, -1)]


def test_a_double_elimination_final_is_fought_twice_if_need_be():
    cup = Cup(3, Format.DOUBLE).start()
    for winner, loser in [(2, 3), (1, 2), (3, 2), (3, 1)]:
        cup.win(winner, loser)
    assert cup.champion is None
    assert cup.win(3, 1).round_name == "Second grand final"
    assert cup.champion == 3


def test_a_round_robin_keeps_a_draw_and_waits_for_the_whole_round():
    cup = Cup(4, Format.ROUND_ROBIN).start()
    cup.agree("draw", 1, 4)
    assert set(cup.fights) == {(2, 3)}
    for winner, loser in [(3, 2), (3, 1), (2, 4), (1, 2), (4, 3)]:
        cup.win(winner, loser)
    assert [(line.seed, line.points) for line in cup.board.bracket.table()] == [(3, 4), (1, 3), (4, 3), (2, 2)]
    assert cup.champion == 3


@pytest.mark.parametrize("ruling", ["draw", "stop"])
def test_a_knockout_with_no_winner_is_fought_again_and_then_goes_to_the_higher_seed(ruling):
    cup = Cup(2).start()
    cup.agree(ruling, 1, 2)
    assert cup.fights[1, 2].phase == "open"
    cup.agree(ruling, 1, 2)
    assert (cup.outcome(1, 2), Fight.objects.count()) == (("on_seeding", 1), 2)


def test_whoever_stops_a_fight_or_calls_it_off_gives_up_the_match():
    cup = Cup(4).start()
    stop(fight_id=cup.begin(1, 4).pk, player=cup.players[0])
    challenges.call_off(fight_id=cup.fights[2, 3].pk, player=cup.players[2])
    assert (cup.outcome(1, 4), cup.outcome(2, 3), set(cup.fights)) == (("given_up", 4), ("given_up", 2), {(2, 4)})


@pytest.mark.parametrize("when", ["before", "open", "live"])
def test_whoever_blocks_their_opponent_gives_up_the_match(when, ada, ben):
    cup = Cup([ada, ben])
    if when != "before":
        cup.start().begin(1, 2) if when == "live" else cup.start()
    block(blocker=ada, blocked=ben)
    if when == "before":
        cup.start()
    assert (cup.outcome(1, 2), cup.fights, Fight.objects.count()) == (("given_up", 2), {}, when != "before")
    assert "block" not in str(told(ben))


LEAVING = {
    "withdrawal": lambda cup, player: entering.withdraw(tournament_id=cup.pk, player=player),
    "removal": lambda cup, player: organising.remove(**cup.by, entry_id=player.entries.get().pk),
    "ban": lambda cup, player: ban(player=player),
    "deletion": lambda cup, player: delete_account(player=player),
}


@pytest.mark.parametrize("way", LEAVING)
def test_whoever_leaves_gives_up_every_match_wherever_they_are(way, verify):
    cup = Cup(6, Format.DOUBLE).start()
    live, waiting = cup.begin(4, 5), cup.fights[3, 6]
    for seed in (4, 6, 1):
        LEAVING[way](cup, cup.players[seed - 1])
    assert set(cup.fights) == {(2, 3)}
    assert (cast.fresh(live).phase, cast.fresh(waiting).phase, verify(live)) == ("over", "called_off", 0)
    for winner, loser in [(2, 3), (5, 2), (2, 3), (5, 2)]:
        cup.win(winner, loser)
    assert cup.champion == 5


@pytest.mark.parametrize("way", LEAVING)
def test_whoever_leaves_before_the_start_is_not_seeded(way):
    cup = Cup(3)
    LEAVING[way](cup, cup.players[0])
    assert cup.start().board.entrants == cup.entries[1:]


def test_a_win_that_is_not_yet_counted_outlasts_a_withdrawal():
    cup = Cup(3, Format.ROUND_ROBIN).start()
    cup.win(2, 3)
    entering.withdraw(tournament_id=cup.pk, player=cup.players[1])
    assert cup.outcome(2, 3) == ("fought", 2)


def test_with_nobody_left_there_is_no_champion(ada, ben):
    cup = Cup([ada, ben]).start()
    delete_account(player=ada), delete_account(player=ben)
    assert (cup.champion, cup.row.phase, Fight.objects.count()) == (None, "over", 0)
    delete_account(player=cup.organiser)
    assert not Tournament.objects.exists()


def test_it_outlasts_its_organiser_only_once_it_has_begun():
    waiting, begun = Cup(2), Cup(2).start()
    ban(player=waiting.organiser), delete_account(player=begun.organiser)
    begun.win(2, 1)
    assert (waiting.row.phase, begun.champion) == ("called_off", 2)


def test_whoever_does_not_take_their_place_loses_and_two_such_are_both_out(monkeypatch):
    cup = Cup(4, pace=Pace.DAY).start()
    rematches.accept(fight_id=cup.fights[1, 4].pk, player=cup.players[3])
    later(monkeypatch, hours=23)
    assert len(cup.fights) == 2
    later(monkeypatch, hours=2)
    assert (cup.outcome(1, 4), cup.outcome(2, 3), cup.champion) == (("absent", 4), ("absent", None), 4)
    assert set(Fight.objects.values_list("phase", flat=True)) == {"called_off"}
    assert "The Spring Cup: you lose match 2. The time for it ran out." in told(cup.players[1])


@pytest.mark.parametrize(("asks", "winner"), [(False, 2), (True, 1)])
def test_a_fight_that_stalls_goes_to_whoever_was_waiting(monkeypatch, asks, winner):
    cup = Cup(2, pace=Pace.DAY, options={"first": 0}).start()
    fight = cup.begin(1, 2)
    if asks:
        consent.propose(fight_id=fight.pk, player=cup.players[0], ruling={"ruling": "draw"}, seen=0)
    later(monkeypatch, hours=47)
    assert cup.champion is None
    later(monkeypatch, hours=2)
    assert (cup.outcome(1, 2), cast.fresh(fight).phase) == (("absent", winner), "over")


def test_with_no_clock_nobody_is_ever_late(monkeypatch):
    cup = Cup(2).start()
    later(monkeypatch, days=400)
    assert set(cup.fights) == {(1, 2)}


def test_its_judges_share_the_fights_but_not_their_own_nor_across_a_block(ada, ben):
    cup = Cup(4, ruleset="judged", options={"judges": 2, "rounds": 1})
    block(blocker=cup.players[1], blocked=ada)
    for judge in (ada, cup.players[0]):
        entering.join_as_judge(tournament_id=cup.pk, player=judge)
    cup.start()

    def panels():
        return {seeds: [judge.player for judge in fight.panel] for seeds, fight in cup.fights.items()}

    assert panels() == {(1, 4): [ada, None], (2, 3): [cup.players[0], None]}
    entering.join_as_judge(tournament_id=cup.pk, player=ben)
    assert panels() == {(1, 4): [ada, ben], (2, 3): [cup.players[0], ben]}
    fight = cup.begin(1, 4)
    cast.post(fight, 0, {}), cast.post(fight, 1, {})
    cast.mark(fight, ada, 3, 7), cast.mark(fight, ben, 3, 7)
    assert cup.outcome(1, 4) == ("fought", 4)


def test_it_keeps_the_version_of_its_rulebook(ada):
    book = publish(author=ada, text=starter_text("first-to-three"))
    cup = Cup(2, ruleset=book.key)
    first = cup.row.rulebook_version_id
    replace_text(book.draft, book.draft.text + "\n# Changed.\n")
    assert publish_draft(book.draft).versions.count() == 2
    assert cup.start().begin(1, 2).rulebook_version_id == first == book.versions.first().key


def test_a_fight_whose_plug_in_is_away_is_made_once_it_is_back(monkeypatch):
    cup = Cup(2)
    with monkeypatch.context() as patch:
        patch.delitem(RULESETS, "d20")
        assert cup.start().fights == {}
    running.advance_all()
    assert (set(cup.fights), MatchFight.objects.count(), Fight.objects.count()) == ({(1, 2)}, 1, 1)


@pytest.mark.parametrize(("ruleset", "options"), [("pool", {"points": [5, 7]}), ("d100", {"untransformed": [1]})])
def test_no_seed_gets_a_handicap(ruleset, options):
    with pytest.raises(Illegal, match="the same for both"):
        Cup(0, ruleset=ruleset, options=options)


def test_a_match_has_no_rematch():
    cup = Cup(2).start()
    with pytest.raises(Refused, match="no rematch"):
        rematches.rematch(fight_id=cup.win(1, 2).pk, player=cup.players[0])


def test_two_entrants_cannot_become_one_player(ada, ben):
    cup = Cup([ada, ben])
    with pytest.raises(Exception, match="both entered"):
        merge_guest(ada, ben)
    account = cast.guest("An account")
    merge_guest(ada, account)
    assert cup.start().fights[1, 2].cast[0].player == account

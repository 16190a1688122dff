"""How any change to a tournament is made, and all that follows from one.

Whoever needs both locks takes the fight's first, as a follower does. Only ending a fight early goes the other way, and
in the rare clash PostgreSQL undoes one side whole.
"""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from fights.community.tournaments.access import tournaments_of
from fights.community.tournaments.announcing import announce_champion, announce_round_of
from fights.community.tournaments.board import Attempt, Board
from fights.community.tournaments.bracket import Outcome
from fights.community.tournaments.matchmaking import fill_judges_places, make_fight
from fights.community.tournaments.models import Bearing, Entry, Leaving, MatchResult, Tournament
from fights.community.tournaments.telling import players_of, tell
from fights.community.tournaments.titles import give_champions_title
from fights.core.listing import announce_to_lobby
from fights.core.rulings.stopping import end_from_outside
from fights.models import UNFINISHED, Block, Phase
from rulesets.errors import Illegal
from rulesets.faulty_plugins import blaming_plugins
from runtime import broadcast

UNFOUGHT = {
    Outcome.ON_SEEDING: "After two draws, it goes to the higher seed.",
    Outcome.GIVEN_UP: "It was given up.",
    Outcome.ABSENT: "The time for it ran out.",
    Outcome.LEFT: "Your opponent has left.",
    Outcome.AWARDED: "It was awarded.",
}

logger = logging.getLogger(__name__)


@contextmanager
def locked_tournament(tournament_id: int) -> Iterator[Board]:
    """The board as it is now. The block records what has happened, and the rest is done here, in one transaction."""
    with transaction.atomic():
        board = Board(Tournament.objects.select_for_update().get(pk=tournament_id))
        _note_who_has_left_the_site(board)
        yield board
        _note_who_has_left_the_site(board)  # the block may have reopened a finished one
        if board.tournament.phase == Phase.LIVE:
            _advance(board)
        tell_readers(board.tournament)


def tell_readers(tournament: Tournament) -> None:
    transaction.on_commit(partial(broadcast.tell, tournament.topic))


def advance(tournament_id: int) -> None:
    with locked_tournament(tournament_id):
        pass


def go_on_without(player: Player) -> None:
    """For one whose account has just been closed."""
    for tournament in tournaments_of(player).filter(phase__in=UNFINISHED).order_by("pk"):
        if tournament.panellists.filter(player=player).delete()[0]:
            fill_judges_places(Board(tournament), [each.player for each in tournament.panellists.all()])
        advance(tournament.pk)


def advance_all() -> None:
    """A background job, for fights that could not be made while their plug-in was away."""
    for tournament_id in list(Tournament.objects.filter(phase=Phase.LIVE).values_list("pk", flat=True)):
        advance(tournament_id)


def take_out(board: Board, entry: Entry, why: Leaving) -> None:
    entry.left = why
    entry.save(update_fields=["left"])
    if entry.seed:
        board.bracket.gone.add(entry.seed)
    else:
        del board.entries[entry.pk]


def set_bearing(board: Board, attempt: Attempt, bearing: Bearing) -> None:
    attempt.bearing = bearing
    board.tournament.fights.filter(fight=attempt.fight_id).update(bearing=bearing)


def end_early(board: Board, position: int, why: str, bearing: Bearing = Bearing.SET_ASIDE) -> None:
    """Ends the match's fight, if one is under way. `why` is for its thread."""
    if attempt := board.current(position):
        set_bearing(board, attempt, bearing)
        end_from_outside(fight_id=attempt.fight_id, why=why)


def set_phase(tournament: Tournament, phase: Phase, champion: Entry | None = None) -> None:
    tournament.phase, tournament.champion = phase, champion
    tournament.ended_at = timezone.now() if tournament.has_ended else None
    give_champions_title(tournament)
    tournament.save(update_fields=["phase", "champion", "award", "ended_at", "size"])
    announce_to_lobby()


def _note_who_has_left_the_site(board: Board) -> None:
    tournament = board.tournament
    for entry in [] if tournament.has_ended else list(board.entries.values()):
        if entry.has_left_the_site and not entry.left:
            take_out(board, entry, Leaving.WITHDREW)
    if tournament.phase == Phase.OPEN and not (tournament.organiser and tournament.organiser.is_active):
        set_phase(tournament, Phase.CALLED_OFF)


def _advance(board: Board) -> None:
    bracket, uncounted = board.bracket, set()
    for position in board.attempts:
        if (attempt := board.current(position)) and attempt.has_ended:
            uncounted.add(position)  # the follower is on its way with the result
        elif attempt and bracket.gone.intersection(bracket.seeds_in(position)):
            end_early(board, position, "A fighter has left the tournament.")
    bracket.settle(sparing=uncounted)
    while [position for position in _unmade(board) if _give_up_across_a_block(board, position)]:
        bracket.settle(sparing=uncounted)
    _store_results(board)
    for position in _unmade(board):
        _make_fight(board, position)
    if bracket.is_over:
        _finish(board)


def _unmade(board: Board) -> list[int]:
    return [position for position in board.bracket.due() if not board.current(position)]


def _give_up_across_a_block(board: Board, position: int) -> bool:
    """The two cannot meet. Whoever blocked first gives way, or a block would be a way to win."""
    seeds = {board.holders[seed].player_id: seed for seed in board.bracket.seeds_in(position)}
    if block := Block.objects.filter(blocker__in=seeds, blocked__in=seeds).order_by("pk").first():
        board.bracket.win(position, seeds[block.blocked_id], Outcome.GIVEN_UP)
    return block is not None


def _store_results(board: Board) -> None:
    now, tournament = board.bracket.results, board.tournament
    undone = [position for position, row in board.results.items() if now.get(position) != row.result]
    tournament.results.filter(position__in=undone).delete()
    new = []
    for position in sorted(now.keys() - (board.results.keys() - undone)):
        first, second = board.sides(position)
        new.append(
            MatchResult(tournament=tournament, position=position, first=first, second=second, **vars(now[position]))
        )
        _tell_of_unfought(board, position)
    MatchResult.objects.bulk_create(new)


def _tell_of_unfought(board: Board, position: int) -> None:
    result, number = board.bracket.results[position], board.bracket.plan.matches[position].number
    for entry in board.sides(position) if result.outcome in UNFOUGHT else ():
        if entry and (not entry.left or result.outcome == Outcome.ABSENT):
            verb = "win" if entry.seed == result.winner else "lose"
            tell(board.tournament, [entry.player], f"you {verb} match {number}. {UNFOUGHT[result.outcome]}")


def _make_fight(board: Board, position: int) -> None:
    entries = [board.holders[seed] for seed in board.bracket.seeds_in(position)]
    try:
        with blaming_plugins(), transaction.atomic():
            make_fight(board.tournament, position, board.round_name(position), entries)
            announce_round_of(board, position)
    except Illegal:
        logger.warning("Tournament %s cannot make a fight by its rules, and will try again", board.tournament.pk)


def _finish(board: Board) -> None:
    tournament, champion = board.tournament, board.holders.get(board.bracket.champion or 0)
    set_phase(tournament, Phase.OVER, champion)
    news = f"{champion} is the champion." if champion else "it has ended with no champion."
    tell(tournament, [*players_of(board.entrants), tournament.organiser], news)
    announce_champion(board)

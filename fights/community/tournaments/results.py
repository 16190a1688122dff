"""A fight's ending becomes its match's result. It follows the log, so that happens once, and costs a move nothing."""

from django.db.models import F, Q

from fights.community.tournaments.board import Attempt, Board
from fights.community.tournaments.bracket import Outcome
from fights.community.tournaments.models import Bearing, MatchFight
from fights.community.tournaments.running import locked_tournament, set_bearing, tell_readers
from fights.core.following import Follower
from fights.models import UNFINISHED, Change, Ending, Fight, Phase


def take(fight: Fight, change: Change) -> None:
    if change.phase == change.phase_before or not (link := MatchFight.objects.filter(fight=fight).first()):
        return
    if change.phase in UNFINISHED:
        tell_readers(link.tournament)
        return
    with locked_tournament(link.tournament_id) as board:
        if (attempt := board.current(link.position)) and attempt.fight_id == fight.pk:
            set_bearing(board, attempt, _count(board, attempt, fight, change))


def _count(board: Board, attempt: Attempt, fight: Fight, change: Change) -> Bearing:
    bracket, position = board.bracket, attempt.position
    seeds = bracket.seeds_in(position)
    for seat, own, other in zip(fight.cast, seeds, reversed(seeds), strict=True):
        called_it_off = fight.phase == Phase.CALLED_OFF and seat.player_id in change.actors
        if seat.ending == Ending.WON and fight.cast[1 - seat.number].ending != Ending.WON:
            bracket.win(position, own)
            return Bearing.DECIDED
        if (called_it_off or seat.ending == Ending.STOPPED_IT) and bracket.gone.isdisjoint(seeds):
            bracket.win(position, other, Outcome.GIVEN_UP)
            return Bearing.DECIDED
    if fight.phase == Phase.CALLED_OFF:
        return Bearing.SET_ASIDE  # it is made again, if both are still there to fight it
    if not bracket.gone.isdisjoint(seeds):
        return Bearing.DECIDED  # whoever is left goes through
    bracket.draw(position)
    return Bearing.DRAWN


FOLLOWER = Follower("tournaments", take, only=~Q(phase=F("phase_before")) & Q(fight__round_name__gt=""))

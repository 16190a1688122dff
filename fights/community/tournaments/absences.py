"""Matches that nobody is moving on. A player who is there has had a whole turn to choose something else."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from fights.community.tournaments.bracket import Outcome
from fights.community.tournaments.models import Bearing, Leaving, MatchFight
from fights.community.tournaments.running import end_early, locked_tournament, take_out
from fights.core.loading import load_fight
from fights.core.rulings.proposals import open_proposal
from fights.models import Fight, Pace, Phase, Seat

SWEEP_SECONDS = 10


def sweep() -> None:
    for link in list(_stalled()):
        with transaction.atomic():
            fight = load_fight(link.fight_id, lock=True)
            if _stalled().contains(link):  # a move, or another process, may have got here first
                _decide(link, fight)


def _stalled() -> QuerySet[MatchFight]:
    now = timezone.now()
    late = Q(fight__phase=Phase.OPEN, take_places_by__lte=now)
    for pace in filter(None, Pace.values):
        late |= Q(fight__pace=pace, fight__deadline__lte=now - timedelta(minutes=pace))
    return MatchFight.objects.filter(late, bearing=Bearing.CURRENT)


def _decide(link: MatchFight, fight: Fight) -> None:
    if fight.is_read_only:  # nobody can move, so nobody is late
        return
    with locked_tournament(link.tournament_id) as board:
        bracket, position = board.bracket, link.position
        seeds = bracket.seeds_in(position)
        present = [seeds[seat.number] for seat in _present(fight)]
        if len(present) == 2:
            end_early(board, position, "The judges ran out of time.", Bearing.DRAWN)
            bracket.draw(position)
            return
        end_early(board, position, "The tournament could wait no longer.", Bearing.DECIDED)
        if present:
            bracket.win(position, present[0], Outcome.ABSENT)
            return
        bracket.neither_came(position)
        for seed in bracket.gone.intersection(seeds):
            take_out(board, board.holders[seed], Leaving.ABSENT)


def _present(fight: Fight) -> list[Seat]:
    proposal = open_proposal(fight)
    if proposal and proposal.post.author_id in fight.awaited:  # whoever is late is waiting for an answer
        return fight.seats_of(proposal.post.author)
    return [seat for seat in fight.cast if not seat.owes]

"""Tournaments for tests to start from. They are seeded in the order of their players."""

from fights.community.tournaments import entering, organising
from fights.community.tournaments.board import Board
from fights.community.tournaments.models import Seeding, Tournament
from fights.community.tournaments.plans import Format
from fights.core import rematches
from fights.core.following import follow_changes
from fights.core.rulings import consent
from fights.models import Fight
from rulebooks import lookup
from tests import cast


class Cup:
    def __init__(self, players, format=Format.SINGLE, *, ruleset="d20", options=None, organiser=None, **terms):
        self.organiser = organiser or cast.guest("Orla")
        self.players = [cast.guest(f"Player {n + 1}") for n in range(players)] if isinstance(players, int) else players
        terms = {"title": "The Spring Cup", "seeding": Seeding.HAND, **terms}
        rules = lookup.find(ruleset)
        self.pk = organising.hold(
            organiser=self.organiser, rules=rules, format=format, options=options or {}, **terms
        ).pk
        self.by = {"tournament_id": self.pk, "player": self.organiser}
        self.entries = [self.enter(player, index) for index, player in enumerate(self.players)]

    def enter(self, player, index=0, **how):
        character = cast.fighter(player, self.row.ruleset, index)
        return entering.enter(tournament_id=self.pk, character=character, has_link=True, **how)

    def start(self):
        organising.start(**self.by)
        follow_changes()
        return self

    @property
    def row(self):
        return Tournament.objects.get(pk=self.pk)

    @property
    def path(self):
        return self.row.get_absolute_url()

    @property
    def board(self):
        follow_changes()
        return Board(self.row)

    @property
    def fights(self):
        """Those under way, by their two seeds."""
        board = self.board
        current = filter(None, map(board.current, board.attempts))
        return {tuple(board.bracket.seeds_in(each.position)): Fight.objects.get(pk=each.fight_id) for each in current}

    @property
    def champion(self):
        """A seed."""
        champion = self.board.tournament.champion
        return champion and champion.seed

    def position(self, *seeds):
        bracket = self.board.bracket
        return max(
            match.position for match in bracket.plan.matches if bracket.seeds_in(match.position) == sorted(seeds)
        )

    def outcome(self, *seeds):
        result = self.board.bracket.results[self.position(*seeds)]
        return result.outcome, result.winner

    def begin(self, *seeds):
        fight = self.fights[tuple(sorted(seeds))]
        for seat in fight.cast:
            rematches.accept(fight_id=fight.pk, player=seat.player)
        return cast.fresh(fight)

    def win(self, winner, loser):
        cast.post(fight := self.begin(winner, loser), int(loser > winner), {"action": "concede"})
        return cast.fresh(fight)

    def agree(self, ruling, *seeds):
        fight = self.begin(*seeds)
        first, second = (seat.player for seat in fight.cast)
        consent.propose(fight_id=fight.pk, player=first, ruling={"ruling": ruling}, seen=fight.moves)
        consent.answer(fight_id=fight.pk, player=second, proposal_id=fight.proposals.get().pk, agrees=True)

    def correct(self, action, *seeds, **how):
        position = self.position(*seeds)
        action(**self.by, position=position, seen=self.board.mark_of(position), **how)

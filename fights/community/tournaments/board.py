"""A tournament with all its rows, loaded in three queries whatever its size."""

from dataclasses import dataclass

from django.db.models import Exists, OuterRef, Q

from fights.community.tournaments.bracket import Bracket
from fights.community.tournaments.models import Bearing, Entry, Leaving, Tournament
from fights.community.tournaments.plans import Format
from fights.models import UNFINISHED, Seat


@dataclass
class Attempt:
    """One of a match's fights, without that fight's large row."""

    fight_id: int
    position: int
    bearing: str
    phase: str
    has_begun: bool
    watch_secret: str | None  # if the tournament's readers may have it

    @property
    def has_ended(self) -> bool:
        return self.phase not in UNFINISHED


class Board:
    def __init__(self, tournament: Tournament) -> None:
        """A reader holds no lock, so the tournament may begin or change meanwhile. Rows are read before those that
        they point to, and it has no matches if it had not begun when its own row was read."""
        self.tournament = tournament
        self.attempts: dict[int, list[Attempt]] = {}
        for attempt in _attempts(tournament) if tournament.size else ():
            self.attempts.setdefault(attempt.position, []).append(attempt)
        self.results = {row.position: row for row in tournament.results.all()} if tournament.size else {}
        rows = tournament.entries.filter(Q(left="") | Q(seed__isnull=False)).select_related("player")
        self.entries = {entry.pk: entry for entry in rows.defer("sheet", "description")}
        self.holders = {e.seed: e for e in self.entries.values() if e.seed and e.left != Leaving.REPLACED}
        self.bracket = Bracket(
            Format(tournament.format),
            tournament.size,
            results={position: row.result for position, row in self.results.items()},
            drawn_once={at for at, made in self.attempts.items() if any(a.bearing == Bearing.DRAWN for a in made)},
            gone={seed for seed, entry in self.holders.items() if entry.left},
        )

    @property
    def entrants(self) -> list[Entry]:
        """By seed, or else in the order that they came."""
        found = (entry for entry in self.entries.values() if entry.seed or not entry.is_reserve)
        return sorted(found, key=lambda entry: entry.seed or 0)

    @property
    def reserves(self) -> list[Entry]:
        return [entry for entry in self.entries.values() if entry.is_reserve and not entry.seed]

    def entry_of(self, player: object) -> Entry | None:
        player_id = getattr(player, "pk", None)
        return next((entry for entry in self.entries.values() if player_id and entry.player_id == player_id), None)

    def sides(self, position: int) -> list[Entry | None]:
        if (row := self.results.get(position)) and row.result == self.bracket.results.get(position):
            return [self.entries[pk] if pk else None for pk in (row.first_id, row.second_id)]
        return [self.holders[seed] if seed else None for seed in self.bracket.sides(position)]

    def winner(self, position: int) -> Entry | None:
        result = self.bracket.results.get(position)
        return next((entry for entry in self.sides(position) if entry and result and entry.seed == result.winner), None)

    def current(self, position: int) -> Attempt | None:
        return next((each for each in self.attempts.get(position, []) if each.bearing == Bearing.CURRENT), None)

    def latest(self, position: int) -> Attempt | None:
        """The fight that the match stands or falls by."""
        made = self.attempts.get(position)
        return made[-1] if made and made[-1].bearing != Bearing.SET_ASIDE else None

    def round_name(self, position: int) -> str:
        plan = self.bracket.plan
        return plan.rounds[plan.matches[position].round].name

    def mark_of(self, position: int) -> str:
        """It changes whenever the match does, so that a button acts only on what its page showed."""
        latest, row = self.latest(position), self.results.get(position)
        return f"{latest.fight_id if latest else 0}-{row.pk if row else 0}"


def _attempts(tournament: Tournament) -> list[Attempt]:
    """A player can still take a fight out of public view, and a link that they make afterwards is their own."""
    rows = tournament.fights.annotate(
        has_dissent=Exists(Seat.objects.filter(fight=OuterRef("fight"), agrees_to_listing=False)),
        has_begun=Q(fight__opening_revision__gt=0),
    ).values_list(
        *("fight", "position", "bearing", "fight__phase", "has_begun"),
        *("watch_secret", "fight__watch_secret", "fight__is_listed", "has_dissent"),
    )
    attempts = []
    for fight_id, position, bearing, phase, has_begun, agreed, secret, is_listed, has_dissent in rows:
        is_shown = is_listed or (secret == agreed and not (tournament.is_public and has_dissent))
        attempts.append(Attempt(fight_id, position, bearing, phase, has_begun, secret if is_shown else None))
    return attempts

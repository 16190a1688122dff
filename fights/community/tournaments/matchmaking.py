"""Making a match's fight: its two kept places, and its judges."""

from datetime import timedelta

from django.utils import timezone

from accounts.links import new_secret
from accounts.models import Player
from fights.community.tournaments.board import Board
from fights.community.tournaments.models import Entry, MatchFight, Tournament
from fights.core import seating
from fights.core.admission import kept_from
from fights.core.changes import locked_fight
from fights.models import Fight

TERMS = ("title", "scene", "scene_marks", "content_note", "is_mature", "ruleset", "rulebook_version_id", "pace")


def make_fight(tournament: Tournament, position: int, round_name: str, entries: list[Entry]) -> MatchFight:
    """Raises `Illegal` if its rules have gone, or no longer take a sheet."""
    terms = {term: getattr(tournament, term) for term in TERMS}
    secret = new_secret()
    laid_out = Fight(**terms, round_name=round_name, watch_secret=secret)
    laid_out.check_writable()
    seating.lay_out(laid_out, tournament.options, sides=(0, 1))
    with locked_fight(laid_out.pk) as fight:
        for seat, entry in zip(fight.cast, entries, strict=True):
            seating.fill(seat, entry, entry.sheet, entry.character)
            seat.player, seat.owes, seat.agrees_to_listing = entry.player, True, tournament.is_public
        if fight.panel:
            panellists = [each.player for each in tournament.panellists.select_related("player")]
            turn = position * len(fight.panel) % (len(panellists) or 1)  # so that they share the work
            _seat_judges(fight, panellists[turn:] + panellists[:turn])
    deadline = timezone.now() + timedelta(minutes=tournament.pace) if tournament.pace else None
    return tournament.fights.create(position=position, fight=fight, watch_secret=secret, take_places_by=deadline)


def fill_judges_places(board: Board, willing: list[Player], by: Player | None = None) -> None:
    """In each fight that is under way."""
    for attempt in filter(None, map(board.current, board.attempts)):
        with locked_fight(attempt.fight_id, by=by) as fight:
            _seat_judges(fight, willing)


def _seat_judges(fight: Fight, willing: list[Player]) -> None:
    """In a locked fight. A place that none of them can take stays open, as in any fight."""
    for player in willing:
        present = {person.pk for person in fight.people}
        if (
            (places := fight.open_judges_places)
            and player.is_active
            and present.isdisjoint([player.pk, *kept_from(player)])
        ):
            places[0].player = player

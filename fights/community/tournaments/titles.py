"""The champion's title, on their character."""

from django.utils.text import Truncator

from fights.community.profiles import awards
from fights.community.profiles.models import Award, AwardKind
from fights.community.tournaments.models import Tournament
from fights.models import LONGEST_TITLE, Seat


def title_for(tournament: Tournament) -> str:
    return Truncator(f"Champion of {tournament}").chars(LONGEST_TITLE)[:LONGEST_TITLE]


def give_champions_title(tournament: Tournament) -> None:
    """Takes back any earlier title. A new one is linked to their last fight, so one who never came to any gets none."""
    Award.objects.filter(pk=tournament.award_id or 0).delete()
    tournament.award = None
    if tournament.champion and tournament.champion.player_id:
        fought = Seat.objects.filter(fight__match__tournament=tournament, player=tournament.champion.player_id)
        if seat := fought.exclude(salt="").order_by("fight").last():
            is_public = tournament.is_public and not tournament.is_mature
            tournament.award = awards.give(
                seat=seat, kind=AwardKind.TITLE, text=title_for(tournament), is_public=is_public
            )

"""Which fights can be ranked."""

from datetime import date

from django.utils import timezone

from fights.community.seasons.models import Competitor, Season
from fights.core.changes import Refused
from fights.core.handicaps import has_handicap
from fights.models import Fight


def season_of(ruleset: str, day: date | None = None) -> Season | None:
    return Season.objects.open_on(day or timezone.localdate()).filter(ruleset=ruleset).first()


def why_not(fight: Fight) -> str:
    """Empty if its terms allow it, whether or not a season is open."""
    if fight.is_sparring or len(fight.cast) != 2:
        return "Only a fight of one player against another can be ranked."
    if fight.is_read_only or fight.hours_later is not None or has_handicap(fight.rules, fight.options):
        return "A fight with a handicap, or with old wounds, cannot be ranked."
    return ""


def check(fight: Fight) -> None:
    """Refuses a mark that could not count."""
    if why := why_not(fight):
        raise Refused(why)
    if not season_of(fight.ruleset):
        raise Refused(f"No season is open for {fight.ruleset_name}, so the fight cannot be ranked.")


def ratings_in(ruleset: str) -> dict[int | None, int]:
    """By player, from the latest season in which each has one."""
    rated = Competitor.objects.filter(season__ruleset=ruleset).exclude(mu=None).order_by("season__ends_on")
    return dict(rated.values_list("player", "rating"))

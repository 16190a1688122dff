from django import template

from fights.community.seasons import ranking
from fights.community.seasons.models import Season
from fights.models import Fight

register = template.Library()


@register.simple_tag
def season_to_mark_for(fight: Fight) -> Season | None:
    """None if someone has sat down without marking it, since it takes both."""
    if any(seat.salt and not seat.is_ranked for seat in fight.cast):
        return None
    season = ranking.season_of(fight.ruleset)
    return season if season and not ranking.why_not(fight) else None

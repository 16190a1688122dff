from django import template

from fights.community.tournaments.access import open_to
from fights.community.tournaments.models import Tournament
from fights.models import Fight

register = template.Library()


@register.simple_tag
def tournament_of(fight: Fight, reader: object) -> Tournament | None:
    """A link to one of its fights does not open a private tournament."""
    return open_to(reader).filter(fights__fight=fight).first() if fight.round_name else None

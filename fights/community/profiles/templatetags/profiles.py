from django import template

from accounts.models import Player
from fights.community.lobby.public import public_fights
from fights.community.profiles.agreements import waiting
from fights.community.profiles.awards import given_in
from fights.community.profiles.chapters import contents
from fights.core.admission import kept_from
from fights.models import Fight

register = template.Library()
register.filter("awards_given", given_in)
register.filter("waiting_for_agreement", waiting)


# They differ by reader, so they belong in a page, never in a part that the socket sends to everyone.
register.simple_tag(contents, name="story_of")


@register.filter
def is_public(fight: Fight) -> bool:
    """Whether anyone at all can open the pages of its players and fighters."""
    return fight.is_listed and public_fights(None).contains(fight)


@register.filter
def others_than(fight: Fight, player: Player) -> list[Player]:
    """The other people at the table."""
    left_out = {player.pk, *(kept_from(player) if fight.has_block else ())}
    return [each for each in fight.people if each.is_active and each.pk not in left_out]

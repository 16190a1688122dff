from django import template

from accounts.logins import logged_in
from accounts.models import Player
from fights.community.notices.models import Channel
from fights.community.notices.transports import mail

register = template.Library()


@register.filter
def is_out_of_reach(user: object) -> bool:
    """Whether this is a player whom no notice would reach with the site closed."""
    if not isinstance(user, Player):
        return False
    destinations = list(user.destinations.all())
    if any(each.is_on and each.channel == Channel.DISCORD for each in destinations):
        return False
    if logged_in([each.session_key for each in destinations if each.channel == Channel.PUSH]):
        return False
    unsubscribed = any(each.channel == Channel.EMAIL and not each.is_on for each in destinations)
    return unsubscribed or not mail.verified_address(user)

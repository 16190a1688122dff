from django import template

from accounts.logins import logged_in
from accounts.models import Player
from fights.community.notices.announcing import pings
from fights.community.notices.models import Channel, Purpose, Webhook
from fights.community.notices.transports import mail

register = template.Library()


@register.filter
def is_out_of_reach(user: object) -> bool:
    """Whether this is a player whom no notice would reach with the site closed."""
    if not isinstance(user, Player):
        return False
    destinations = list(user.destinations.all())
    working = [each for each in destinations if each.is_on and not each.is_halted]
    if any(each.channel == Channel.DISCORD for each in working):
        return False
    if any(each.channel == Channel.PING for each in working):
        channel = Webhook.serving(Purpose.PINGS)
        if channel and not channel.is_halted and pings.id_to_ping(user):
            return False
    if logged_in([each.session_key for each in working if each.channel == Channel.PUSH]):
        return False
    mail_is_off = any(each.channel == Channel.EMAIL and each not in working for each in destinations)
    return mail_is_off or not mail.verified_address(user)

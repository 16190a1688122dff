from django import template

from accounts.models import Player
from fights.community.privacy.tidying import GUESTS_KEPT
from fights.core.access import fights_of

register = template.Library()


@register.inclusion_tag("privacy/idle_guests.html")
def idle_guest_warning(guest: Player) -> dict[str, object]:
    return {"has_fought": fights_of(guest).filter(standing__isnull=False).exists(), "days": GUESTS_KEPT.days}

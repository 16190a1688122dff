from typing import Any

from django import template

from accounts.models import Player
from fights.community.mirrors.models import Mirror, Stage
from fights.models import Fight

register = template.Library()


@register.inclusion_tag("mirrors/link.html")
def mirror_link(fight: Fight, player: Player, *, is_cut_off: bool) -> dict[str, Any]:
    """Says on the desk whether the fight is mirrored, so that nobody writes for a channel unawares."""
    mirror = Mirror.objects.filter(fight=fight).only("stage", "trouble").first()
    is_asked = mirror and mirror.stage == Stage.ASKING and not mirror.consents.filter(player=player).exists()
    return {"fight": fight, "mirror": mirror, "is_asked": is_asked, "is_cut_off": is_cut_off}

from django.db import transaction
from django.db.models import Q

from accounts.models import Player
from fights.core.challenges import call_off_if_open
from fights.core.listing import announce_to_lobby
from fights.models import Block, Fight, Phase


@transaction.atomic
def block(*, blocker: Player, blocked: Player) -> None:
    """Also calls off whatever would have put the two in one fight. Fights that have begun go on."""
    Block.objects.get_or_create(blocker=blocker, blocked=blocked)
    pending = Fight.objects.filter(_involving(blocker), _involving(blocked), phase=Phase.OPEN)
    for fight_id in pending.order_by("pk").values_list("pk", flat=True):
        call_off_if_open(fight_id=fight_id)
    announce_to_lobby()


def lift(*, blocker: Player, blocked: Player) -> None:
    blocker.blocks.filter(blocked=blocked).delete()
    announce_to_lobby()


def _involving(player: Player) -> Q:
    return Q(pk__in=player.seats.values("fight")) | Q(referee=player) | Q(challenged=player)

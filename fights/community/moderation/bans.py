from django.db import transaction

from accounts.models import Player
from accounts.sockets import close_sockets_of
from fights.community.moderation.models import Ban
from fights.core.changes import Refused
from fights.core.listing import announce_to_lobby


@transaction.atomic
def ban(*, player: Player, reason: str = "") -> None:
    """Every way in asks for `is_active`: logins, sessions, resume links, sockets and tokens."""
    if player.is_staff:
        raise Refused("A host cannot be banned.")
    Player.objects.filter(pk=player.pk).update(is_active=False)
    Ban.objects.get_or_create(player=player, defaults={"reason": reason})
    player.tokens.all().delete()
    transaction.on_commit(lambda: close_sockets_of(player))
    announce_to_lobby()


@transaction.atomic
def lift_ban(*, player: Player) -> None:
    """An account that was closed for another reason stays closed."""
    lifted, _ = Ban.objects.filter(player=player).delete()
    if lifted:
        Player.objects.filter(pk=player.pk).update(is_active=True)
        announce_to_lobby()

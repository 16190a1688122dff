"""What is a player's though no column of it points at them."""

from django.db.models import Q, QuerySet

from accounts.models import Player
from characters.models import Portrait
from fights.core.access import fights_of
from fights.models import Edit


def written_by(player: Player, *, post: str) -> Q:
    """For rows that hold one `part` of a post, to which `post` is the path. A telling is its teller's."""
    return Q(part="text", **{f"{post}__author": player}) | Q(part="telling", **{f"{post}__teller__player": player})


def edits_of(player: Player) -> QuerySet[Edit]:
    return Edit.objects.filter(written_by(player, post="post"), post__fight__in=fights_of(player))


def portraits_of(player: Player) -> QuerySet[Portrait]:
    """Those that an older release stored have no owner."""
    return Portrait.objects.filter(
        Q(owner=player)
        | Q(pk__in=player.characters.values("portrait"))
        | Q(pk__in=player.seats.values("portrait"))
        | Q(pk__in=player.entries.values("portrait"))
    )

"""What is a player's though no column of it points at them."""

from django.db.models import Q, QuerySet

from accounts.models import Player
from characters.models import Portrait
from fights.models import Edit, Post


def written_by(player: Player, *, post: str) -> Q:
    """For rows that hold one `part` of a post, to which `post` is the path. A telling is its teller's."""
    return Q(part="text", **{f"{post}__author": player}) | Q(part="telling", **{f"{post}__teller__player": player})


def edits_of(player: Player) -> QuerySet[Edit]:
    """A judge who has stepped down has posts in a fight that is no longer theirs."""
    where = Q(post__in=player.posts.values("pk")) | Q(post__in=Post.objects.filter(teller__player=player).values("pk"))
    return Edit.objects.filter(where, written_by(player, post="post"))


def portraits_of(player: Player) -> QuerySet[Portrait]:
    """Those that an older release stored have no owner."""
    return Portrait.objects.filter(
        Q(owner=player)
        | Q(pk__in=player.characters.values("portrait"))
        | Q(pk__in=player.seats.values("portrait"))
        | Q(pk__in=player.entries.values("portrait"))
    )

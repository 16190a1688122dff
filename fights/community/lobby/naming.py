"""Finding a player by a name that is typed loosely, and that others may have too."""

from django.db.models import Exists, OuterRef, QuerySet

from accounts.models import Player
from accounts.names import plain
from fights.core.admission import possible_opponents
from fights.models import Seat

MOST_NAMESAKES = 8


def players_called(name: str, *, asker: object) -> QuerySet[Player]:
    return possible_opponents(asker).filter(plain_name=plain(name), has_chosen_name=True)


def likeliest(namesakes: QuerySet[Player], *, asker: object) -> list[Player]:
    """Those whom the asker has fought come first, and then the newest."""
    shared = Seat.objects.filter(player=OuterRef("pk"), fight__seats__player=getattr(asker, "pk", None) or 0)
    return list(namesakes.annotate(has_met=Exists(shared)).order_by("-has_met", "-pk")[:MOST_NAMESAKES])

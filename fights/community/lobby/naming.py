"""Finding a player by a name that is typed loosely, and that others may have too."""

from django.core.exceptions import ValidationError
from django.db.models import Exists, OuterRef, QuerySet

from accounts.models import Player
from accounts.names import plain
from fights.core.admission import possible_opponents
from fights.core.numbers import whole_number
from fights.models import Seat

MOST_NAMESAKES = 8


class SeveralHaveTheName(ValidationError):
    def __init__(self, namesakes: list[Player], count: int) -> None:
        more = ", or challenge them from their own page" if count > len(namesakes) else ""
        super().__init__(f"{count:,} players have that name. Choose one{more}.")
        self.namesakes = namesakes


def find_player(name: str, namesake: str | None, *, asker: object) -> Player:
    """`namesake` is the id of the one who was picked, if several have the name. Raises `ValidationError`."""
    called = players_called(name, asker=asker)
    if picked := called.filter(pk=whole_number(namesake) or 0).first():
        return picked
    found = list(called[:2])
    if len(found) == 1:
        return found[0]
    if found:
        raise SeveralHaveTheName(likeliest(called, asker=asker), called.count())
    if isinstance(asker, Player) and plain(name) == plain(asker.name):
        raise ValidationError("That is your own name, and you cannot challenge yourself.")
    raise ValidationError(f"No player called “{name}” can be challenged. Check the name, or send a link.")


def players_called(name: str, *, asker: object) -> QuerySet[Player]:
    return possible_opponents(asker).filter(plain_name=plain(name), has_chosen_name=True)


def likeliest(namesakes: QuerySet[Player], *, asker: object) -> list[Player]:
    """Those whom the asker has fought come first, and then the newest."""
    shared = Seat.objects.filter(player=OuterRef("pk"), fight__seats__player=getattr(asker, "pk", None) or 0)
    return list(namesakes.annotate(has_met=Exists(shared)).order_by("-has_met", "-pk")[:MOST_NAMESAKES])

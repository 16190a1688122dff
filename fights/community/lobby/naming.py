"""Finding a player by a name that is typed loosely, and that others may have too."""

import unicodedata

import regex
from django.db.models import Exists, OuterRef, QuerySet

from accounts.models import Player
from fights.core.admission import possible_opponents
from fights.models import Seat

ACCENTS = regex.compile(r"[\p{Block=Combining_Diacritical_Marks}\p{Default_Ignorable_Code_Point}]")
SPACING = regex.compile(r"[\s\p{P}`]")
MOST_NAMESAKES = 8


def plain(name: str) -> str:
    """Without case, accents, spaces or punctuation, unless that is all there is to it."""
    letters = ACCENTS.sub("", unicodedata.normalize("NFKD", name).casefold())
    return SPACING.sub("", letters) or letters


def players_called(name: str, *, asker: object) -> QuerySet[Player]:
    """Those whom the asker has fought come first, and then the newest."""
    wanted = plain(name)
    # SQLite folds the case of ASCII alone, and PostgreSQL needs an extension for accents, so Python compares.
    names = Player.objects.values_list("name", flat=True).distinct()
    spellings = [each for each in names.iterator() if plain(each) == wanted]
    shared = Seat.objects.filter(player=OuterRef("pk"), fight__seats__player=getattr(asker, "pk", None) or 0)
    found = possible_opponents(asker).filter(name__in=spellings).annotate(has_met=Exists(shared))
    return found.order_by("-has_met", "-pk")

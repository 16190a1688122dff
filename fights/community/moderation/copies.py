"""The rows that can hold a copy of some words."""

from django.db.models import Q, QuerySet

from characters.models import Character
from fights.community.moderation.models import HiddenWords
from fights.community.moderation.words import tournament_of
from fights.community.tournaments.models import Entry
from fights.models import Fight, Seat


class Copies:
    """`fights` share the terms of the place where the words were found: its rematches, or its tournament's matches.

    `characters` are those that the writer has there. `seats` and `entries` are wherever those have been, there or not.
    """

    def __init__(self, words: HiddenWords) -> None:
        self.tournament = tournament_of(words.fight) if words.fight else words.tournament
        self.fights = (
            Fight.objects.filter(match__tournament=self.tournament) if self.tournament else _in_a_row(words.fight)
        )
        seated = Seat.objects.filter(fight__in=self.fights, player=words.writer)
        entered = Entry.objects.filter(tournament=self.tournament, player=words.writer)
        personas = (Q(persona__in=rows.values("character__persona")) for rows in (seated, entered))
        self.characters = Character.objects.filter(Q(*personas, _connector=Q.OR))
        self.seats = Seat.objects.filter(Q(pk__in=seated) | Q(character__in=self.characters))
        self.entries = Entry.objects.filter(Q(pk__in=entered) | Q(character__in=self.characters))


def _in_a_row(fight: Fight | None) -> QuerySet[Fight]:
    """With all that it follows, and all that follow it."""
    while fight and fight.follows:
        fight = fight.follows
    found = [fight.pk] if fight else []
    while found and (later := Fight.objects.filter(follows=found[-1]).values_list("pk", flat=True).first()):
        found.append(later)
    return Fight.objects.filter(pk__in=found)

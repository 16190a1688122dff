"""What a reader may be told of. Addresses here can be guessed, so nothing shows that is not theirs to see elsewhere."""

from collections.abc import Iterable

from django.db.models import Exists, F, OuterRef, Q, QuerySet, Subquery
from django.http import Http404
from django.shortcuts import get_object_or_404

from accounts.models import Player
from characters.models import Character
from fights.community.lobby.public import challenges_to, open_challenges, public_fights
from fights.core.access import fights_of, naming
from fights.core.admission import kept_from, possible_opponents
from fights.models import Fight, Seat


def own_fights(reader: object) -> QuerySet[Fight]:
    return fights_of(reader) if isinstance(reader, Player) else Fight.objects.none()


def visible_seats(player: Player, reader: object) -> QuerySet[Seat]:
    """The player's seats that the reader can see, the latest first."""
    return player.seats.filter(_among(_visible_fights(reader), "fight")).order_by("-pk")


def last_seen(sheets: QuerySet[Character], reader: object) -> dict[int, list[int]]:
    """By persona, the id of the latest seat in which the reader can see each sheet. Both go from the latest back."""
    seats = Seat.objects.filter(_among(_visible_fights(reader), "fight"), character=OuterRef("pk")).order_by("-pk")
    sightings = sheets.order_by().values_list(Subquery(seats.values("pk")[:1]), "persona")
    found: dict[int, list[int]] = {}
    for seat, persona in sorted((each for each in sightings if each[0]), reverse=True):
        found.setdefault(persona, []).append(seat)
    return found


def seats_to_show(ids: Iterable[int]) -> QuerySet[Seat]:
    return Seat.objects.filter(pk__in=ids).annotate(ruleset_name=F("fight__ruleset_name")).order_by("-pk")


def character_or_404(character_id: int, reader: object) -> tuple[Character, list[Seat]]:
    """A sheet, and the seats in which the reader last saw each of its persona's. Only its owner needs none."""
    character = get_object_or_404(Character.objects.select_related("owner", "persona"), pk=character_id)
    seen = last_seen(character.persona.sheets.all(), reader).get(character.persona_id, [])
    if character.owner != reader and not (seen and can_see(character.owner, reader)):
        raise Http404
    return character, list(seats_to_show(seen).prefetch_related("fight__seats"))


def can_see(player: Player, reader: object) -> bool:
    """To someone whom the player has blocked, the page is as absent as that of a player who has left."""
    if player == reader:
        return True
    if not player.is_active or player.blocks.filter(blocked=getattr(reader, "pk", None) or 0).exists():
        return False
    # A referee or a judge has no say in whether a fight is listed, so that alone does not make them public.
    refereed = player.refereed_fights.filter(_among([own_fights(reader), open_challenges(reader)], "pk"))
    judged = player.judging.filter(_among([own_fights(reader)], "fight"))
    return visible_seats(player, reader).exists() or refereed.exists() or judged.exists()


def listed_members(reader: object) -> QuerySet[Player]:
    """The list gives only a name, so being in it opens nobody's page."""
    if not isinstance(reader, Player):
        return Player.objects.none()
    people = possible_opponents(None).exclude(pk__in=kept_from(reader))
    return people.filter(in_member_list=True, has_chosen_name=True)


def seen_fighting(players: list[Player], reader: object) -> set[int]:
    """The ids of those who have a seat that the reader can see, and so a page."""
    seats = Seat.objects.filter(_among(_visible_fights(reader), "fight"), player=OuterRef("pk"))
    return set(Player.objects.filter(Exists(seats), pk__in=[each.pk for each in players]).values_list("pk", flat=True))


def has_met(player: Player, reader: Player) -> bool:
    """Whether the reader has been shown the player's name, even if their page is closed now."""
    readers = Fight.objects.filter(Q(pk__in=fights_of(reader).values("pk")) | naming(reader))
    return fights_of(player).filter(pk__in=readers.values("pk")).exists() or can_see(player, reader)


def _visible_fights(reader: object) -> list[QuerySet[Fight]]:
    received = [challenges_to(reader)] if isinstance(reader, Player) else []
    return [public_fights(reader), open_challenges(reader), own_fights(reader).filter(is_sparring=False), *received]


def _among(lists: list[QuerySet[Fight]], column: str) -> Q:
    return Q(*(Exists(fights.filter(pk=OuterRef(column))) for fights in lists), _connector=Q.OR)

"""Which fights and challenges a reader may be shown in a list."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.models import Player, SiteSettings
from fights.community.lobby.mature import is_shown_mature
from fights.core.access import naming
from fights.core.admission import kept_from
from fights.models import IN_THE_LOBBY, Fight, Phase, Seat, has_its_rules


def public_fights(viewer: object) -> QuerySet[Fight]:
    """Each has a spectator link, which is the way in."""
    listed = Fight.objects.filter(is_listed=True, is_sparring=False, watch_secret__isnull=False)
    return _without_unwelcome_people(_without_unwanted_mature(viewer, listed), viewer)


def open_challenges(viewer: object) -> QuerySet[Fight]:
    """Each has an invite link, which is the way in."""
    return _still_on_offer(
        _without_unwanted_mature(viewer, Fight.objects.filter(IN_THE_LOBBY)), viewer, Q(invited=None)
    )


def challenges_to(player: Player) -> QuerySet[Fight]:
    """Those that name the player, and wait for an answer. Mature ones are among them, opted in or not."""
    theirs = Q(invited=player) | Q(fight__challenged=player)
    named = _still_on_offer(Fight.objects.filter(naming(player), phase=Phase.OPEN), player, theirs)
    return named if SiteSettings.current().allows_mature else named.filter(is_mature=False)


def with_people(fights: QuerySet[Fight]) -> QuerySet[Fight]:
    """Loads all that a list shows of who is in each."""
    return fights.select_related("referee").prefetch_related("seats")


def _without_unwanted_mature(viewer: object, fights: QuerySet[Fight]) -> QuerySet[Fight]:
    return fights if is_shown_mature(viewer) else fights.filter(is_mature=False)


def _still_on_offer(fights: QuerySet[Fight], viewer: object, places: Q) -> QuerySet[Fight]:
    seats = Seat.objects.filter(fight=OuterRef("pk"))
    has_a_host = Q(referee__isnull=False) | Exists(seats.filter(number=0, player__isnull=False))
    has_a_place = Exists(seats.filter(places, salt=""))
    return _without_unwelcome_people(fights.filter(has_a_host, has_a_place, has_its_rules()), viewer)


def _without_unwelcome_people(fights: QuerySet[Fight], viewer: object) -> QuerySet[Fight]:
    """Without those in which someone is banned, deleted, or kept from the viewer by a block."""
    unwelcome = Q(player=None) | Q(player__is_active=False)
    fights = fights.exclude(referee__is_active=False)
    if isinstance(viewer, Player):
        unwelcome |= Q(player__in=kept_from(viewer))
        fights = fights.exclude(referee__in=kept_from(viewer))
    return fights.exclude(Exists(Seat.objects.filter(unwelcome, fight=OuterRef("pk")).exclude(salt="")))

"""Who may see a tournament, hold one, and run one."""

from django.db.models import Q, QuerySet

from accounts.models import Holders, Player, SiteSettings
from fights.community.lobby.mature import is_shown_mature
from fights.community.tournaments.models import Audience, Entry, Panellist, Tournament
from fights.core.admission import kept_from
from fights.core.changes import Refused
from fights.models import UNFINISHED

MOST_UNFINISHED = 20  # of one organiser


def involving(player: Player) -> Q:
    """Those that they organise, have entered, or judge."""
    entries = Entry.objects.filter(Q(left="") | Q(seed__isnull=False), player=player).values("tournament")
    panels = Panellist.objects.filter(player=player).values("tournament")
    return Q(organiser=player) | Q(pk__in=entries) | Q(pk__in=panels)


def tournaments_of(player: object) -> QuerySet[Tournament]:
    return Tournament.objects.filter(involving(player)) if isinstance(player, Player) else Tournament.objects.none()


def open_to(reader: object) -> QuerySet[Tournament]:
    """Those that need no link."""
    public = ~Q(audience=Audience.PRIVATE)
    return Tournament.objects.filter(public | involving(reader) if isinstance(reader, Player) else public)


def listed_for(reader: object) -> QuerySet[Tournament]:
    found = Tournament.objects.exclude(audience=Audience.PRIVATE).exclude(organiser__is_active=False)
    if not is_shown_mature(reader):
        found = found.filter(is_mature=False)
    return found.exclude(organiser__in=kept_from(reader)) if isinstance(reader, Player) else found


def needs_adults_notice(tournament: Tournament, reader: object) -> bool:
    """Whether it is for adults, and the reader has not said that they are one."""
    if not tournament.is_mature or tournaments_of(reader).contains(tournament):
        return False
    return not is_shown_mature(reader)


def can_run(tournament: Tournament, player: object) -> bool:
    """A host can step in, since a tournament outlasts an organiser who has left."""
    return isinstance(player, Player) and (player.pk == tournament.organiser_id or player.is_superuser)


def check_may_run(tournament: Tournament, player: Player) -> None:
    if not can_run(tournament, player):
        raise Refused("That is for the tournament’s organiser to do.")


def check_may_hold(player: object) -> None:
    """`player` may be a stranger still."""
    if isinstance(player, Player) and player.is_superuser:
        return
    holders = SiteSettings.current().tournament_holders
    if holders == Holders.HOSTS:
        raise Refused("On this site, only the host holds tournaments.")
    if holders == Holders.ACCOUNTS and (not isinstance(player, Player) or player.is_guest):
        raise Refused("On this site, you need an account to hold a tournament.")
    if isinstance(player, Player) and player.tournaments.filter(phase__in=UNFINISHED).count() >= MOST_UNFINISHED:
        raise Refused(f"You have {MOST_UNFINISHED} tournaments that are not finished. Call one off first.")

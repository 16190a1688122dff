"""The background job that clears away what nobody will come back for."""

from datetime import timedelta

from django.contrib.sessions.backends.db import SessionStore
from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts.models import Player
from characters.models import Character, Persona
from characters.pictures import unused_portraits
from fights.community.audience.models import CharacterFollow, ChatLine, FightFollow, Reaction
from fights.community.privacy.deletion import abandoned_rulebooks, delete_account
from fights.community.tournaments.models import Tournament
from fights.models import Fight, Study
from rulebooks.models import Draft, Rulebook

GUESTS_KEPT = timedelta(days=30)
UPLOADS_KEPT = timedelta(days=7)  # a portrait is stored as it is uploaded, before its fighter is saved
AT_ONCE = 500


def tidy() -> None:
    SessionStore.clear_expired()
    old_uploads = unused_portraits().filter(created_at__lt=timezone.now() - UPLOADS_KEPT)
    unused_portraits().filter(pk__in=list(old_uploads.values_list("pk", flat=True)[:AT_ONCE])).delete()
    abandoned_rulebooks().delete()
    for guest in list(idle_guests()[:AT_ONCE]):
        with transaction.atomic():
            if idle_guests().contains(guest):  # they may have come back just now
                delete_account(player=guest)


def idle_guests() -> QuerySet[Player]:
    """Those who were never in a fight that began or in an audience, and have made nothing lately."""
    since, guest = timezone.now() - GUESTS_KEPT, OuterRef("pk")
    fights = Fight.objects.filter(Q(standing__isnull=False) | Q(updated_at__gte=since))
    tournaments = Tournament.objects.filter(Q(size__gt=0) | Q(created_at__gte=since))
    reasons_to_keep = (
        fights.filter(seats__player=guest),
        fights.filter(referee=guest),
        fights.filter(judges__player=guest),
        Reaction.objects.filter(player=guest),
        ChatLine.objects.filter(author=guest),
        CharacterFollow.objects.filter(player=guest),
        FightFollow.objects.filter(player=guest),
        Character.objects.filter(owner=guest, updated_at__gte=since),
        Persona.objects.filter(owner=guest, updated_at__gte=since),
        tournaments.filter(organiser=guest),
        tournaments.filter(entries__player=guest),
        tournaments.filter(panellists__player=guest),
        Study.objects.filter(owner=guest, created_at__gte=since),
        Draft.objects.filter(owner=guest, updated_at__gte=since),
        Rulebook.objects.filter(author=guest, fights_played__gt=0),
    )
    guests = Player.objects.filter(is_guest=True, date_joined__lt=since).exclude(last_login__gte=since)
    return guests.filter(*(~Exists(rows) for rows in reasons_to_keep))

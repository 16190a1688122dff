"""A player's page, and a fighter's. To someone who may not see one, it does not exist."""

from typing import Any

from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from accounts.models import Player
from characters.models import Character
from fights.community.lobby.paging import page_of
from fights.community.lobby.public import public_fights
from fights.community.profiles import visibility
from fights.community.profiles.records import record_of
from fights.models import Phase, Seat


@require_safe
def player(request: HttpRequest, pk: int) -> HttpResponse:
    subject, reader = _player_or_404(request, pk), request.user
    context = {
        "player": subject,
        "fighters": visibility.visible_fighters(subject, reader),
        "is_blocked": isinstance(reader, Player) and reader.blocks.filter(blocked=subject).exists(),
    }
    return render(request, "profiles/player.html", context | _career(request, subject.seats.all()))


@require_safe
def fighter(request: HttpRequest, character_id: int) -> HttpResponse:
    character = get_object_or_404(Character, pk=character_id)
    owner = _player_or_404(request, character.owner_id)
    last_seen = visibility.visible_seats(owner, request.user).filter(character=character).first()
    if last_seen is None and owner != request.user:
        raise Http404
    # Others get the copy that a fight froze, since the character may have been edited in private since.
    likeness = character if owner == request.user else last_seen
    context = {"player": owner, "character": character, "fighter": likeness, "last_seen": last_seen}
    return render(request, "profiles/fighter.html", context | _career(request, character.seats.all()))


def _player_or_404(request: HttpRequest, pk: int) -> Player:
    found = get_object_or_404(Player, pk=pk)
    if not visibility.can_see(found, request.user):
        raise Http404
    return found


def _career(request: HttpRequest, seats: QuerySet[Seat]) -> dict[str, Any]:
    fights = public_fights(request.user).filter(pk__in=seats.values("fight"), phase__in=(Phase.LIVE, Phase.OVER))
    fights = fights.order_by("phase", "-pk")  # "live" sorts before "over"
    return page_of(request, fights) | {"record": record_of(seats)}

"""A player's page, and a fighter's. To someone who may not see one, it does not exist."""

from typing import Any

from django.core.paginator import Paginator
from django.db.models import QuerySet, Sum
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from accounts.models import Player
from characters.roster import with_ruleset_names
from fights.community.lobby.paging import page_of
from fights.community.lobby.public import public_fights
from fights.community.profiles import visibility
from fights.community.profiles.awards import awards_of
from fights.community.profiles.records import record_of
from fights.models import Phase, Seat

FIGHTERS_A_PAGE = 10
AWARDS_A_PAGE = 20


@require_safe
def player(request: HttpRequest, pk: int) -> HttpResponse:
    subject, reader = get_object_or_404(Player, pk=pk), request.user
    if not visibility.can_see(subject, reader):
        raise Http404
    seen = list(visibility.last_seen(subject.characters.all(), reader).values())
    page = Paginator(seen, FIGHTERS_A_PAGE).get_page(request.GET.get("fighters"))
    seats = visibility.seats_to_show([seat for sheets in page for seat in sheets]).in_bulk()
    context = {
        "player": subject,
        "fighters_page": page,
        "fighters": [[seats[seat] for seat in sheets if seat in seats] for sheets in page],
        "is_blocked": isinstance(reader, Player) and reader.blocks.filter(blocked=subject).exists(),
    }
    return render(request, "profiles/player.html", context | _career(request, subject.seats.all()))


@require_safe
def fighter(request: HttpRequest, character_id: int) -> HttpResponse:
    character, seen = visibility.character_or_404(character_id, request.user)
    persona, is_own = character.persona, character.owner == request.user
    sheets = list(persona.sheets.order_by("pk"))
    awards = awards_of(persona, request.user)
    named: list[Any] = with_ruleset_names(sheets) if is_own else seen
    context = {
        "player": character.owner,
        "character": character,
        # Others get the copy that a fight froze, since the character may have been edited in private since.
        "fighter": character if is_own else seen[0],
        "ruleset_names": list(dict.fromkeys(each.ruleset_name for each in named)),
        "is_retired": all(sheet.retired for sheet in sheets),
        "last_seen": seen,
        "awards": Paginator(awards.prefetch_related("fight"), AWARDS_A_PAGE).get_page(request.GET.get("awards")),
        "points": awards.aggregate(total=Sum("points"))["total"],
    }
    career = _career(request, Seat.objects.filter(character__in=sheets))
    return render(request, "profiles/fighter.html", context | career)


def _career(request: HttpRequest, seats: QuerySet[Seat]) -> dict[str, Any]:
    fights = public_fights(request.user).filter(pk__in=seats.values("fight"), phase__in=(Phase.LIVE, Phase.OVER))
    fights = fights.order_by("phase", "-pk")  # "live" sorts before "over"
    return page_of(request, fights) | {"record": record_of(seats)}

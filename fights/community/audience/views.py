"""Following and its lists. What is done on a fight's own page is in `fights.pages`."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from accounts.guests import player_or_404
from accounts.models import Player
from characters.models import Character
from fights.community.audience.follows import follow_character, followed_fights, follows_of
from fights.community.audience.forms import AudienceForm
from fights.community.lobby.paging import page_of
from fights.community.lobby.public import public_fights
from fights.community.notices.triggers import read_notices
from fights.community.profiles.visibility import character_or_404, last_seen
from fights.core.changes import Refused
from fights.core.numbers import whole_number
from fights.models import Fight, Seat


@login_required
def following(request: HttpRequest) -> HttpResponse:
    player = player_or_404(request)
    if request.method == "POST":
        fight_id, persona_id = (whole_number(request.POST.get(name)) or 0 for name in ("fight", "fighter"))
        player.followed_fights.filter(fight=fight_id).delete()
        player.followed_characters.filter(character__persona=persona_id).delete()
        return redirect("following")
    fights = Fight.objects.filter(pk__in=followed_fights(player).values("fight")).order_by("-updated_at")
    return render(request, "audience/following.html", page_of(request, fights) | {"fighters": _fighters_of(player)})


def _fighters_of(player: Player) -> dict[int, Seat | None]:
    """By persona, as the player can last see each, since a character may have been edited in private."""
    personas = list(player.followed_characters.order_by("-pk").values_list("character__persona", flat=True))
    seen = last_seen(Character.objects.filter(persona__in=personas), player)
    seats = Seat.objects.in_bulk([each[0] for each in seen.values()])
    return {persona: seats[seen[persona][0]] if persona in seen else None for persona in personas}


def character(request: HttpRequest, character_id: int) -> HttpResponse:
    found, seats = character_or_404(character_id, request.user)
    return follow_or_stop(
        request,
        subject=seats[0] if seats else found,
        back=reverse("fighter", args=[found.pk]),
        follow=lambda player: follow_character(character=found, player=player),
        follows=lambda player: follows_of(found, player),
    )


def follow_or_stop(
    request: HttpRequest,
    *,
    subject: object,
    back: str,
    follow: Callable[[Player], None],
    follows: Callable[[Player], QuerySet[Any]],
) -> HttpResponse:
    """The button says which it does, so a second tap does no harm. A stranger is asked for a name."""
    form = AudienceForm(request, request.POST or None)
    if "stop" in request.POST:
        if isinstance(request.user, Player):
            follows(request.user).delete()
        return redirect(back)
    if form.is_valid():
        try:
            follow(form.player())
        except Refused as why:
            form.add_error(None, str(why))
        else:
            messages.success(request, f"You follow “{subject}”. New posts and results will be under the bell.")
            return redirect(back)
    return render(request, "audience/follow.html", {"subject": subject, "back": back, "form": form})


@login_required
@require_safe
def followed_fight(request: HttpRequest, followed_id: int) -> HttpResponse:
    """Where a notice leads, since no notice may hold a link's secret."""
    player = player_or_404(request)
    follow = followed_fights(player).filter(fight__pk=followed_id).first()
    if not (fight := follow.fight if follow else public_fights(player).filter(pk=followed_id).first()):
        raise Http404
    read_notices(player, fight.pk)
    number = whole_number(request.GET.get("post"))
    return redirect(f"{fight.watch_path}?post={number}#post-{number}" if number else fight.watch_path)

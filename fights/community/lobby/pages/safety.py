"""What a reader chooses not to meet: other players, and mature fights."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from accounts.forms import NewcomerForm
from accounts.guests import player_or_404
from accounts.links import next_page
from accounts.models import Player
from fights.community.lobby import blocks, mature
from fights.community.profiles.visibility import has_met
from fights.core.access import fights_of
from fights.core.numbers import whole_number
from fights.models import Phase


@login_required
@require_safe
def blocked_players(request: HttpRequest) -> HttpResponse:
    return render(request, "lobby/blocks.html", {"blocks": player_or_404(request).blocks.all()})


@login_required
def block(request: HttpRequest, pk: int) -> HttpResponse:
    player, other = player_or_404(request), get_object_or_404(Player, pk=pk)
    if other == player:
        messages.error(request, "You cannot block yourself.")
    elif earlier := player.blocks.filter(blocked=other).first():
        messages.success(request, f"You have blocked {earlier.name}.")
    elif not (has_met(other, player) or _has_invite_from(request, other) or _has_chat_line_of(request, other)):
        raise Http404  # ids can be guessed, and the page gives a name
    elif request.method == "POST":
        blocks.block(blocker=player, blocked=other)
        messages.success(request, f"You have blocked {other}.")
    else:
        live = blocks.shared_fights(player, other).filter(phase=Phase.LIVE)
        return render(request, "lobby/block.html", {"other": other, "live": live})
    return redirect("blocks")


def _has_invite_from(request: HttpRequest, other: Player) -> bool:
    return fights_of(other).filter(invite_secret=request.GET.get("invite", "").replace("\0", "")).exists()


def _has_chat_line_of(request: HttpRequest, other: Player) -> bool:
    return other.chat_lines.filter(key=request.GET.get("line", "").replace("\0", "")).exists()


@require_POST
def unblock(request: HttpRequest, pk: int) -> HttpResponse:
    player = player_or_404(request)
    if standing := player.blocks.filter(blocked__pk=pk).first():
        blocks.lift(blocker=player, blocked=standing.blocked)
        messages.success(request, f"You no longer block {standing.name}.")
    return redirect("blocks")


def mature_fights(request: HttpRequest) -> HttpResponse:
    """The choice is kept with a player, so a stranger who makes it becomes a guest."""
    form = NewcomerForm(request, request.POST or None, is_private=True)
    if form.is_valid():
        mature.set_opt_in(player=form.player(), wanted="show" in request.POST)
        mature.forget_passes(request)
        return redirect(next_page(request, reverse("lobby")))
    return render(request, "lobby/mature.html", {"form": form, **mature.mature_context(request.user)})


@require_POST
def pass_notice(request: HttpRequest) -> HttpResponse:
    """Saying so opens nothing by itself: a fight still needs its link."""
    if fight_id := whole_number(request.POST.get("fight")):
        mature.let_past(request, fight_id)
    if "always" in request.POST and isinstance(request.user, Player):
        mature.set_opt_in(player=request.user, wanted=True)
    return redirect(next_page(request, reverse("lobby")))

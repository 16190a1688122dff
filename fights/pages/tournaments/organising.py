"""The organiser's two pages: one for the whole tournament, and one for a match."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render

from accounts.guests import player_or_404
from fights.community.tournaments import organising
from fights.community.tournaments.board import Board
from fights.community.tournaments.display import Display
from fights.community.tournaments.models import Seeding
from fights.core.changes import Refused
from fights.core.numbers import whole_number
from fights.models import Phase
from fights.pages.tournaments.finding import for_its_organiser
from runtime.requests import Request


class SeedsForm(forms.Form):
    """It has a field for each entrant only if they are seeded by hand."""

    def __init__(self, display: Display, *args: Any) -> None:
        super().__init__(*args)
        self.entries = display.board.entrants if display.tournament.seeding == Seeding.HAND else []
        for entry in self.entries:
            label = display.side_of(entry).label
            self.fields[f"seed-{entry.pk}"] = forms.IntegerField(label=label, min_value=1, required=False)

    def clean(self) -> None:
        seeds = [seed for seed in self.cleaned_data.values() if seed]
        for key, seed in list(self.cleaned_data.items()):
            if seed and seeds.count(seed) > 1:
                self.add_error(key, f"Another entrant has seed {seed} too.")
            elif seed and seed > len(self.entries):
                self.add_error(key, f"The last seed is {len(self.entries)}.")

    def order(self) -> list[int]:
        """Those with no number fill the gaps, in the order that they came."""
        typed = {self.cleaned_data[f"seed-{entry.pk}"]: entry.pk for entry in self.entries}
        rest = (entry.pk for entry in self.entries if not self.cleaned_data[f"seed-{entry.pk}"])
        return [typed.get(seed) or next(rest) for seed in range(1, len(self.entries) + 1)]


@for_its_organiser
def organise(request: Request, board: Board) -> HttpResponse:
    tournament, posted, display = board.tournament, request.POST, Display(board, request.user)
    seeds = SeedsForm(display, posted if posted.get("do") == "start" else None)
    if request.method == "POST":
        try:
            if after := _carry_out(request, board, seeds):
                return redirect(after)
        except Refused as refusal:
            messages.error(request, str(refusal))
    context = {
        "tournament": tournament,
        "display": display,
        "seeds": seeds,
        "can_be_corrected": organising.can_be_corrected(tournament),
    }
    return render(request, "tournaments/organise.html", context)


def _carry_out(request: Request, board: Board, seeds: SeedsForm) -> str | None:
    """Returns where to go next, unless the form has errors to show."""
    posted, tournament = request.POST, board.tournament
    by: dict[str, Any] = {"tournament_id": tournament.pk, "player": player_or_404(request)}
    entry_id, reserve_id = (whole_number(posted.get(key)) or 0 for key in ("entry", "reserve"))
    match posted.get("do"):
        case "start" if tournament.phase == Phase.OPEN:
            if not seeds.is_valid():
                return None
            seen = {whole_number(each) or 0 for each in posted.get("seen", "").split()}
            organising.start(**by, by_hand=seeds.order(), seen=seen)
        case "remove" if entry_id:
            organising.remove(**by, entry_id=entry_id)
            return request.path
        case "replace" if entry_id:
            organising.replace(**by, entry_id=entry_id, reserve_id=reserve_id)
        case "remove" | "replace":
            raise Refused("Choose an entrant first.")
        case "call_off":
            organising.call_off(**by)
    return tournament.get_absolute_url()


@for_its_organiser
def correct(request: Request, board: Board, number: int) -> HttpResponse:
    tournament = board.tournament
    matches = board.bracket.plan.matches if tournament.size and number else []
    if not (match := next((each for each in matches if each.number == number), None)):
        raise Http404
    if request.method == "POST":
        by: dict[str, Any] = {"tournament_id": tournament.pk, "player": player_or_404(request)}
        by |= {"position": match.position, "seen": request.POST.get("seen", "")}
        try:
            if entry_id := whole_number(request.POST.get("award")):
                organising.award(**by, entry_id=entry_id)
            else:
                organising.replay(**by)
        except Refused as refusal:
            messages.error(request, str(refusal))
            return redirect(request.path)
        return redirect(f"{tournament.get_absolute_url()}#match-{number}")
    context = {
        "tournament": tournament,
        "card": Display(board, request.user).card(match),
        "round_name": board.round_name(match.position),
        "seen": board.mark_of(match.position),
        "is_open": organising.can_be_corrected(tournament) and organising.is_contested(board, match.position),
    }
    return render(request, "tournaments/correct.html", context)

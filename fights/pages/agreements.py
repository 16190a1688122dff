"""Where players award scars and honours, and rename their fight."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from accounts.fields import NameField
from accounts.models import Player
from fights.community.profiles import agreements, awards
from fights.community.profiles.models import Award, AwardKind
from fights.core.access import fight_to_run
from fights.core.changes import Refused
from fights.core.numbers import whole_number
from fights.models import LONGEST_TITLE, Fight
from fights.pages.replies import back_to
from runtime.requests import Request, plain_refusal

MOST_POINTS = 1_000_000


class PointsField(forms.IntegerField):
    widget = forms.TextInput

    def to_python(self, value: Any) -> int | None:
        return super().to_python((value or "").strip().replace("−", "-"))


class AwardForm(forms.Form):
    seat = forms.TypedChoiceField(label="For", coerce=int)
    kind = forms.ChoiceField(choices=AwardKind.choices)
    text = NameField(
        label="In words",
        longest=LONGEST_TITLE,
        required=False,
        help_text="Such as “A notch in the left ear”, or “Warden of the Bridge”. For points, what they are for.",
    )
    points = PointsField(
        min_value=-MOST_POINTS, max_value=MOST_POINTS, required=False, help_text="Only for points. They can be a loss."
    )

    def __init__(self, fight: Fight, *args: Any) -> None:
        super().__init__(*args)
        self.fields["seat"].choices = list(enumerate(fight.names))  # type: ignore[attr-defined]

    def clean(self) -> None:
        if self.errors:
            return
        is_points, points = self.cleaned_data["kind"] == AwardKind.POINTS, self.cleaned_data["points"]
        if is_points and not points:
            self.add_error("points", "Say how many points.")
        elif not is_points and points is not None:
            self.add_error("points", "Leave this empty, or make the kind “Points”.")
        elif not is_points and not self.cleaned_data["text"]:
            self.add_error("text", "Say what it is.")


class TitleForm(forms.Form):
    title = NameField(label="New title", longest=LONGEST_TITLE, error_messages={"required": "Give the fight a title."})


def award(request: Request, fight_id: int) -> HttpResponse:
    fight, player = fight_to_run(request, fight_id)
    if "do" in request.POST:
        return _answered(request, fight, player, fight.awards)
    form = AwardForm(fight, request.POST or None)
    if _is_taken(form, agreements.propose_award, fight, player):
        return redirect("awards", fight.pk)
    context = {"fight": fight, "form": form, "can_have_awards": agreements.can_have_awards(fight)}
    return render(request, "profiles/award.html", context)


def rename(request: Request, fight_id: int) -> HttpResponse:
    fight, player = fight_to_run(request, fight_id)
    if "do" in request.POST:
        return _answered(request, fight, player, fight.renamings)
    form = TitleForm(request.POST or None, initial={"title": fight.title})
    if _is_taken(form, agreements.propose_title, fight, player):
        return back_to(request, fight.pk)
    return render(request, "profiles/rename.html", {"fight": fight, "form": form})


def _is_taken(form: forms.Form, propose: Callable[..., None], fight: Fight, player: Player) -> bool:
    if form.is_valid():
        try:
            propose(fight_id=fight.pk, player=player, **form.cleaned_data)
        except Refused as refusal:
            form.add_error(None, str(refusal))
    return form.is_valid()


def _answered(request: Request, fight: Fight, player: Player, rows: Any) -> HttpResponse:
    """A button beside one of them, on its own page or on the fight's."""
    try:
        _do(request.POST["do"], rows.filter(pk=whole_number(request.POST.get("which")) or 0).first(), player)
    except Refused as refusal:
        if request.htmx:
            return plain_refusal(refusal)
        messages.error(request, str(refusal))
    return back_to(request, fight.pk) if "on_the_desk" in request.POST else redirect(request.path)


def _do(button: str, proposed: agreements.Proposed | None, player: Player) -> None:
    if proposed and button in ("agree", "decline"):
        agreements.answer(proposed=proposed, player=player, agrees=button == "agree")
    elif isinstance(proposed, Award) and button == "take_away":
        awards.take_away(award=proposed, player=player)
    elif isinstance(proposed, Award) and button in ("show", "keep_private"):
        awards.set_public(award=proposed, player=player, is_public=button == "show")
    else:
        raise Refused("That is no longer here.")

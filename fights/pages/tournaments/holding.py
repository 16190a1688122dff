"""The form for a new tournament."""

from typing import Any

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect, render

from accounts.fields import NameField, ProseField
from accounts.forms import NewcomerForm
from accounts.models import SiteSettings
from characters.liveforms import is_submitted
from fights.community.tournaments import access, organising
from fights.community.tournaments.models import FORMATS, Audience, Seeding
from fights.community.tournaments.plans import MOST_ENTRANTS, Format
from fights.core.changes import Refused
from fights.models import LONGEST_NOTE, LONGEST_POST, LONGEST_TITLE, Pace
from fights.pages.house_rules import house_rules_context, posted_house_rules
from rulebooks.lookup import ruleset_or_404
from rulesets.errors import Illegal
from runtime.requests import Request

DUEL = (0, 1)


class TournamentForm(NewcomerForm):
    FOLDED = frozenset({"places", "seeding", "needs_account", "content_note", "is_mature"})

    title = NameField(longest=LONGEST_TITLE, error_messages={"required": "Give the tournament a title."})
    scene = ProseField(longest=LONGEST_POST, rows=3, help_text="Optional. It heads the bracket, and every fight.")
    format = forms.TypedChoiceField(choices=FORMATS, coerce=Format, initial=Format.SINGLE.value)
    audience = forms.ChoiceField(label="Who may take part", choices=Audience.choices, initial=Audience.ANYONE)
    pace = forms.TypedChoiceField(
        label="Time for each turn",
        choices=Pace.choices,
        coerce=int,
        initial=Pace.DAY,
        help_text="It is also the time to take one’s place. With no clock, you settle absences yourself.",
    )
    places = forms.IntegerField(
        required=False,
        help_text=f"Optional. A knockout takes up to {MOST_ENTRANTS[Format.SINGLE]} entrants, "
        f"and a round robin {MOST_ENTRANTS[Format.ROUND_ROBIN]}.",
    )
    seeding = forms.ChoiceField(choices=Seeding.choices, initial=Seeding.DRAW)
    needs_account = forms.BooleanField(required=False)
    content_note = NameField(
        longest=LONGEST_NOTE, required=False, help_text="Optional. What should someone know before they enter or read?"
    )
    is_mature = forms.BooleanField(required=False)

    @property
    def is_unfolded(self) -> bool:
        return self.is_bound and not self.FOLDED.isdisjoint([*self.changed_data, *self.errors])

    def clean_places(self) -> int | None:
        places: int | None = self.cleaned_data["places"]
        if places is not None and "format" in self.cleaned_data:
            try:
                organising.check_places(self.cleaned_data["format"], places)
            except Refused as refusal:
                raise forms.ValidationError(str(refusal)) from None
        return places

    def terms(self) -> dict[str, Any]:
        terms = {key: value for key, value in self.cleaned_data.items() if key != "player_name"}
        return {"allows_guests": not terms.pop("needs_account"), **terms}


def hold(request: Request, ruleset: str = "") -> HttpResponse:
    rules = ruleset_or_404(ruleset)
    house_rules, form = posted_house_rules(request, rules, DUEL), TournamentForm(request, request.POST or None)
    context = house_rules_context(request, rules, house_rules, DUEL) | {"form": form, "names": organising.SEAT_NAMES}
    context |= {"submitted": is_submitted(request), "allows_mature": SiteSettings.current().allows_mature}
    try:
        access.check_may_hold(request.user)
        if is_submitted(request) and form.is_valid() and house_rules.ok:
            options = organising.read_house_rules(rules, house_rules.clean())
            return redirect(organising.hold(organiser=form.player(), rules=rules, options=options, **form.terms()))
    except (Refused, Illegal) as refusal:
        context["refusal"] = refusal
    return render(request, "tournaments/new.html", context)

from collections.abc import Sequence
from typing import Any, ClassVar

from django import forms
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render

from accounts.fields import NameField, ProseField
from accounts.models import SiteSettings
from characters.liveforms import is_submitted
from characters.roster import candidates
from fights.community.lobby.opponents import OpponentForm, PlaceForm
from fights.community.notices.triggers import tell_of_challenge
from fights.community.seasons import ranking
from fights.core.challenges import arrange, create_challenge
from fights.core.changes import Refused
from fights.core.seating import place_names
from fights.models import LONGEST_NOTE, LONGEST_POST, LONGEST_TITLE, Fight, GameMaster, Pace
from fights.pages.bosses import BossRules
from fights.pages.entry import EntryForm, posted_salt
from fights.pages.house_rules import house_rules_context, posted_house_rules
from rulebooks.lookup import ruleset_or_404
from rulesets.forms import Form
from rulesets.ruleset import AnyRuleset
from runtime.requests import Request


class ChallengeForm(EntryForm):
    FOLDS: ClassVar = {
        "fair_play": {"stakes", "pace", "referee_name", "hides_odds", "is_ranked"},
        "readers": {"content_note", "is_mature", "agrees_to_listing"},
    }

    title = NameField(longest=LONGEST_TITLE, error_messages={"required": "Give the fight a title."})
    scene = ProseField(longest=LONGEST_POST, rows=2, help_text="Optional. Where are you, and why do you fight?")
    stakes = NameField(
        longest=LONGEST_NOTE,
        required=False,
        help_text="Optional. What is won or lost, such as a title or a scar. You award it together afterwards.",
    )
    pace = forms.TypedChoiceField(
        label="Time for each turn",
        choices=Pace.choices,
        coerce=int,
        initial=Pace.NONE,
        required=False,
        help_text="When it runs out, nothing is lost by itself: whoever is waiting chooses what happens.",
    )
    referee_name = NameField(
        label="Referee",
        required=False,
        help_text="Optional. Name someone to narrate and settle disputes, and you will get a link to send them.",
    )
    hides_odds = forms.BooleanField(required=False)
    content_note = NameField(
        longest=LONGEST_NOTE,
        required=False,
        help_text="Optional. What should someone know before they join or read, such as gore or drowning?",
    )
    is_mature = forms.BooleanField(required=False)
    also_fights = forms.BooleanField(required=False)
    game_master = forms.ChoiceField(choices=GameMaster.choices, required=False)

    @property
    def open_folds(self) -> list[str]:
        """Those that hold an answer or an error."""
        in_use = {*self.changed_data, *self.errors} if self.is_bound else set()
        return [fold for fold, fields in self.FOLDS.items() if fields & in_use]

    def terms(self) -> dict[str, Any]:
        terms = {key: self.cleaned_data[key] for key in ("title", "scene", "stakes", "content_note", "is_mature")}
        return terms | {
            "pace": self.cleaned_data["pace"] or Pace.NONE,
            "shows_odds": not self.cleaned_data["hides_odds"],
        }

    def ask_a_referee(self) -> None:
        """One who has come back from the builder with a fighter means to run it."""
        del self.fields["referee_name"]
        self.initial["also_fights"] = "fighter" in self.request.GET
        if not self["also_fights"].value():
            del self.fields["fighter"]

    @property
    def brings_a_fighter(self) -> bool:
        return "fighter" in self.fields


class SidesForm(forms.Form):
    ours = forms.TypedChoiceField(label="Fighters on the challenger's side", coerce=int, required=False)
    theirs = forms.TypedChoiceField(label="Fighters against them", coerce=int, required=False)
    free_for_all = forms.BooleanField(required=False)

    def __init__(self, rules: AnyRuleset, *args: Any) -> None:
        super().__init__(*args)
        self.most, self.most_sides = rules.most_fighters, rules.most_sides
        if self.most_sides == 2:
            del self.fields["free_for_all"]
        for field in (self.fields["ours"], self.fields["theirs"]):
            assert isinstance(field, forms.ChoiceField)
            field.choices = [(count, str(count)) for count in range(1, self.most)]

    def clean(self) -> None:
        if len(self._asked_for()) > self.most:
            self.add_error("theirs", f"A fight has {self.most} fighters at most.")
        elif max(self._asked_for()) >= self.most_sides:
            self.add_error("theirs", f"A fight has {self.most_sides} sides at most.")

    def sides(self) -> list[int]:
        return self._asked_for() if self.is_valid() else [0, 1]

    def _asked_for(self) -> list[int]:
        ours, theirs = (self.cleaned_data.get(key) or 1 for key in ("ours", "theirs"))
        return list(range(ours + theirs)) if self.cleaned_data.get("free_for_all") else [0] * ours + [1] * theirs


def challenge(request: Request, ruleset: str = "") -> HttpResponse:
    rules = ruleset_or_404(ruleset)
    teams = SidesForm(rules, request.POST)
    sides = teams.sides()
    house_rules = posted_house_rules(request, rules, sides)
    form = ChallengeForm(request, request.POST or None)
    audience = OpponentForm(request, request.POST or None)
    if refereeing := "referee" in request.GET:
        form.ask_a_referee()
        audience.leave_out_names()
    house_rules = _offer_fighters(request, form, rules, house_rules, sides)
    open_seats = list(enumerate(place_names(sides)))[form.brings_a_fighter :] if refereeing else []
    places = [PlaceForm(request, seat, label) for seat, label in open_seats]

    if is_submitted(request) and all(each.is_valid() for each in (form, audience, teams, *places)) and house_rules.ok:
        terms: dict[str, Any] = {**form.terms(), **audience.terms(), "options": house_rules.clean(), "sides": sides}
        form.player()  # outside the transaction, so that a refusal does not lose a new guest
        try:
            return redirect(_arrange(form, rules, places, terms) if refereeing else _send(form, terms))
        except Refused as refusal:
            form.add_error(None, str(refusal))

    context = house_rules_context(request, rules, house_rules, sides, form.chosen if form.brings_a_fighter else None)
    context |= {"form": form, "refereeing": refereeing, "teams": teams, "submitted": is_submitted(request)}
    context |= {"places": places, "has_named_places": any(place["name"].value() for place in places)}
    context |= {"brings_house_rules": True}
    context |= {"audience": audience, "allows_mature": SiteSettings.current().allows_mature}
    context["season"] = None if refereeing else ranking.season_of(rules.key)
    return render(request, "challenge/new.html", context)


def _offer_fighters(
    request: Request, form: ChallengeForm, rules: AnyRuleset, house_rules: Form, sides: Sequence[int]
) -> Form:
    """Returns the house rules as the choice of a fighter leaves them."""
    offered = candidates(request.user, rules, house_rules.values, seat=0)
    last_chosen = next((each for each in offered if each.key == request.POST.get("fighter_shown")), None)
    boss_rules = BossRules(rules, house_rules, len(sides), last_chosen)
    if not form.brings_a_fighter:
        return boss_rules.without_a_boss
    form.offer([boss_rules.as_if_chosen(each) for each in offered])
    return boss_rules.with_fighter(form.chosen)


@transaction.atomic
def _arrange(form: ChallengeForm, rules: AnyRuleset, places: list[PlaceForm], terms: dict[str, Any]) -> Fight:
    if form.brings_a_fighter:
        terms |= {"character": form.character(), "salt": posted_salt(form.data)}
        terms |= {"game_master": form.cleaned_data["game_master"] or GameMaster.RULES_ALONE}
        terms |= {"agrees_to_listing": form.cleaned_data["agrees_to_listing"]}
    invited = {place.seat: place.player for place in places if place.player}
    fight = arrange(referee=form.player(), ruleset=rules.key, invited=invited, **terms)
    tell_of_challenge(fight)
    return fight


@transaction.atomic
def _send(form: ChallengeForm, terms: dict[str, Any]) -> Fight:
    own = {key: form.cleaned_data[key] for key in ("referee_name", "agrees_to_listing", "is_ranked")}
    fight = create_challenge(character=form.character(), salt=posted_salt(form.data), **terms, **own)
    if own["is_ranked"]:
        ranking.check(fight)
    tell_of_challenge(fight)
    return fight

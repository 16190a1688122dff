from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HTMX_STOP_POLLING

from accounts.forms import NewcomerForm
from accounts.guests import player_or_404
from accounts.models import Player
from characters.liveforms import is_submitted
from characters.models import Character
from characters.roster import Candidate, candidates
from fights.core.changes import Refused
from fights.models import Study
from fights.pages.house_rules import house_rules_context, posted_house_rules
from fights.practice.lab import heatmap
from fights.practice.lab.studies import MOST_FIGHTERS, start_study, stop_study
from rulebooks.lookup import ruleset_or_404
from rulesets.lab import ROUND_LIMIT
from rulesets.sparring import levels_for
from runtime.requests import Request

SEATS = ["The first seat", "The second seat"]
STUDIES_LISTED = 20


class StudyForm(NewcomerForm):
    fighters = forms.MultipleChoiceField(error_messages={"required": "Choose at least two fighters."})
    first_only = forms.BooleanField(required=False)
    fights_each = forms.TypedChoiceField(
        label="Fights for each pair", choices=[(count, count) for count in (20, 50, 100, 400)], coerce=int, initial=50
    )
    level = forms.ChoiceField(label="Played at level", initial="fair")

    def offer(self, offered: list[Candidate]) -> None:
        """With `?fighter=ID`, that fighter comes first, and meets each of the ready-made ones."""
        asked_about = self.request.GET.get("fighter")
        self.candidates = sorted(offered, key=lambda each: each.key != asked_about)
        field = self.fields["fighters"]
        assert isinstance(field, forms.MultipleChoiceField)
        field.choices = [(each.key, each.key) for each in offered]
        usual = (each for each in self.candidates if each.key == asked_about or not (each.character.pk or each.problem))
        ticked: list[Candidate] = []
        for each in usual:  # a rulebook's stand-ins may share a sheet, and two of those are enough
            stand_ins = [other.character.sheet for other in ticked if not other.character.pk]
            if len(stand_ins) < 2 or each.character.sheet not in stand_ins:
                ticked.append(each)
        self.initial["fighters"] = [each.key for each in ticked][:MOST_FIGHTERS]
        self.initial["first_only"] = any(each.key == asked_about for each in offered)

    def offer_levels(self, levels: dict[str, str]) -> None:
        field = self.fields["level"]
        assert isinstance(field, forms.ChoiceField)
        field.choices = [(level, level.title()) for level in levels]

    def clean_fighters(self) -> list[Character]:
        chosen = [each for each in self.candidates if each.key in self.cleaned_data["fighters"]]
        if misfit := next((each for each in chosen if each.problem), None):
            raise forms.ValidationError(f"{misfit.refusal} Every fighter must fit the house rules in both seats.")
        return [each.character for each in chosen]


def lab(request: Request, ruleset: str = "") -> HttpResponse:
    rules = ruleset_or_404(ruleset)
    house_rules = posted_house_rules(request, rules, (0, 1))
    form = StudyForm(request, request.POST or None)
    in_each_seat = zip(*(candidates(request.user, rules, house_rules.values, seat) for seat in (0, 1)), strict=True)
    form.offer([first if first.problem else second for first, second in in_each_seat])
    form.offer_levels(levels_for(rules))

    if is_submitted(request) and form.is_valid() and house_rules.ok:
        terms = {key: form.cleaned_data[key] for key in ("fighters", "level", "fights_each", "first_only")}
        try:
            return redirect(start_study(owner=form.player(), options=house_rules.clean(), **terms))
        except Refused as refusal:
            form.add_error(None, str(refusal))

    studies = request.user.studies.all()[:STUDIES_LISTED] if isinstance(request.user, Player) else []
    context = house_rules_context(request, rules, house_rules, (0, 1))
    context |= {"form": form, "studies": studies, "names": SEATS, "submitted": is_submitted(request)}
    return render(request, "lab/new.html", context)


@require_safe
def results(request: Request, ruleset: str, study_id: int) -> HttpResponse:
    study = _own_study(request, ruleset, study_id)
    context = {
        "study": study,
        "ruleset": ruleset_or_404(study.ruleset),
        "rows": heatmap.rows(study),
        "first": heatmap.first_fighter(study),
        "round_limit": study.options.get("round_limit") or ROUND_LIMIT,
        "names": SEATS,
    }
    if request.htmx:
        return render(request, "lab/results.html", context, status=200 if study.is_running else HTMX_STOP_POLLING)
    return render(request, "lab/study.html", context)


@require_POST
def stop(request: Request, ruleset: str, study_id: int) -> HttpResponse:
    study = _own_study(request, ruleset, study_id)
    stop_study(study=study)
    return redirect(study)


def _own_study(request: Request, ruleset: str, study_id: int) -> Study:
    return get_object_or_404(Study, pk=study_id, ruleset=ruleset, owner=player_or_404(request))

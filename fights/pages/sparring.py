from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from accounts.forms import NewcomerForm
from characters.liveforms import is_submitted
from characters.models import Character
from characters.roster import Candidate, candidates
from fights.core.access import fight_to_run
from fights.core.changes import Refused, locked_fight
from fights.models import PARTNERS_SEAT
from fights.pages.entry import EntryForm, posted_salt
from fights.pages.house_rules import house_rules_context, posted_house_rules
from fights.practice.sparring.narrator.styles import LENGTHS, TONES, USUAL_LENGTH, USUAL_TONE
from fights.practice.sparring.scenes import SCENES, USUAL_SCENE
from fights.practice.sparring.starting import USUAL_LEVEL, start_sparring, usual_fighter
from rulebooks.lookup import ruleset_or_404
from rulesets.judging import cautions_for_sparring
from rulesets.ruleset import Json
from rulesets.sparring import LEVELS, levels_for
from runtime.requests import Request


class PartnersProseForm(forms.Form):
    tone = forms.ChoiceField(
        choices={key: tone.label for key, tone in TONES.items()} | {"": "Set phrases"},
        initial=USUAL_TONE,
        required=False,
    )
    length = forms.ChoiceField(
        choices={key: length.label for key, length in LENGTHS.items()}, initial=USUAL_LENGTH, required=False
    )

    def clean_tone(self) -> str:
        return self.cleaned_data["tone"] if settings.NARRATOR_URL else ""

    def clean_length(self) -> str:
        return self.cleaned_data["length"] or USUAL_LENGTH


class SparringForm(EntryForm, PartnersProseForm):
    opponent = forms.CharField(required=False, initial="")
    level = forms.ChoiceField(choices=LEVELS, initial=USUAL_LEVEL)
    scene = forms.ChoiceField(
        choices={key: scene.title for key, scene in SCENES.items()}, initial=USUAL_SCENE, required=False
    )

    def offer_opponents(self, opponents: list[Candidate], options: Json) -> None:
        self.opponents, self.options = opponents, options

    def clean_opponent(self) -> Character | None:
        key, own = self.cleaned_data["opponent"], self.cleaned_data.get("fighter")
        chosen = next((each for each in self.opponents if each.key == key), None) if key else own
        if chosen is None:
            if key:
                raise forms.ValidationError("That partner is no longer on offer. Choose again.")
            return None
        fighter: Character = chosen.character
        as_partner = Candidate(key, fighter, ruleset_or_404(fighter.ruleset), self.options, PARTNERS_SEAT)
        if as_partner.problem:
            raise forms.ValidationError(as_partner.refusal)
        return fighter


@require_POST
def spar_now(request: Request) -> HttpResponse:
    """Nothing may stand between a stranger and a fight, so a name that will not do is passed over."""
    named = NewcomerForm(request, request.POST)
    named.full_clean()
    player = named.player()
    character, options = usual_fighter(player)
    tone = USUAL_TONE if settings.NARRATOR_URL and "was_told" in request.POST else ""
    return _start(request, player=player, character=character, options=options, tone=tone)


def choose(request: Request, ruleset: str = "") -> HttpResponse:
    rules = ruleset_or_404(ruleset)
    house_rules = posted_house_rules(request, rules, (0, 1))
    form = SparringForm(request, request.POST or None)
    form.fields.pop("player_name", None)
    form.offer(candidates(request.user, rules, house_rules.values, seat=0))
    form.offer_opponents(candidates(None, rules, house_rules.values, PARTNERS_SEAT), house_rules.values)

    if is_submitted(request) and form.is_valid() and house_rules.ok:
        return _start(
            request,
            player=form.player(),
            character=form.cleaned_data["fighter"].character,
            options=house_rules.clean(),
            opponent=form.cleaned_data["opponent"],
            level=form.cleaned_data["level"],
            scene=form.cleaned_data["scene"] or USUAL_SCENE,
            tone=form.cleaned_data["tone"],
            length=form.cleaned_data["length"],
        )

    context = house_rules_context(request, rules, house_rules, (0, 1))
    context |= {"form": form, "names": ["You", "Your partner"], "submitted": is_submitted(request)}
    context["cautions"] = cautions_for_sparring(rules, house_rules.values)
    context |= {"levels": levels_for(rules), "scene": SCENES.get(form["scene"].value())}
    return render(request, "sparring/choose.html", context | {"has_narrator": bool(settings.NARRATOR_URL)})


def partners_prose(request: Request, fight_id: int) -> HttpResponse:
    fight, _ = fight_to_run(request, fight_id)
    if not (fight.is_sparring and settings.NARRATOR_URL):
        raise Http404
    now = {"tone": fight.narrator_tone, "length": fight.narrator_length or USUAL_LENGTH}
    form = PartnersProseForm(request.POST or None, initial=now)
    if not form.is_valid():
        return render(request, "sparring/prose.html", {"fight": fight, "form": form})
    with locked_fight(fight.pk) as locked:
        locked.narrator_tone, locked.narrator_length = form.cleaned_data["tone"], form.cleaned_data["length"]
    return redirect(f"{fight.get_absolute_url()}#latest")


def _start(request: Request, **terms: Any) -> HttpResponse:
    try:
        return redirect(start_sparring(**terms, salt=posted_salt(request.POST)))
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect("home")  # where the fights under way are listed

"""A writer's tools: the preview, free rolls, and editing."""

from django import forms
from django.http import Http404, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST
from django_htmx.http import trigger_client_event

from accounts.fields import NameField, ProseField
from accounts.guests import player_or_404
from accounts.links import new_secret
from accounts.models import Player
from fights.core import editing
from fights.core.access import fight_to_run, played_fight
from fights.core.changes import Refused
from fights.core.numbers import whole_number
from fights.core.rolling import answer_request, ask_for_roll, free_roll
from fights.models import LONGEST_KEY, LONGEST_POST, Fight
from fights.pages.replies import back_to, refusals_shown, taken
from fights.prose import FIRST_MARKS, LATEST_MARKS
from rulesets.errors import Illegal
from runtime.requests import Request


class ProseForm(forms.Form):
    text = ProseField(longest=LONGEST_POST, label="Your words", rows=8)


class RollForm(forms.Form):
    notation = NameField(label="Dice", error_messages={"required": "Write the dice, like 2d6+1, d20 or d%."})
    label = NameField(label="For", required=False)
    seat = forms.IntegerField(required=False, widget=forms.HiddenInput)
    key = forms.SlugField(max_length=LONGEST_KEY, widget=forms.HiddenInput, initial=new_secret)

    def __init__(self, fight: Fight, player: Player, posted: QueryDict | None = None, seat: int | None = None) -> None:
        super().__init__(posted, auto_id="roll-%s", initial={"seat": seat})
        self.others = [each for each in fight.cast if each.player_id != player.pk]
        if player.pk == fight.referee_id and self.others:
            choices = [*((str(each.number), each.name) for each in self.others), ("all", "Each of them")]
            self.fields["asked"] = forms.ChoiceField(label="Or have it rolled by", choices=choices, required=False)
            self.fields["asked"].widget.attrs["data-keep"] = True
        self.fields["notation"].widget.attrs |= {"placeholder": "2d6+1", "autocapitalize": "none"}
        for name in ("notation", "label", "key"):
            self.fields[name].widget.attrs |= {"data-keep": True, "data-clears": name != "key"}

    def seats_asked(self) -> list[int]:
        return [each.number for each in self.others if self.cleaned_data.get("asked") in ("all", str(each.number))]


@require_POST
def preview(request: Request) -> HttpResponse:
    player_or_404(request)
    form = ProseForm(request.POST)
    marks = FIRST_MARKS if request.POST.get("marks") == str(FIRST_MARKS) else LATEST_MARKS
    context = {"form": form, "text": form.is_valid() and form.cleaned_data["text"], "marks": marks}
    return render(request, "desk/preview.html", context)


@require_POST
def roll(request: Request, fight_id: int) -> HttpResponse:
    fight, player = fight_to_run(request, fight_id)
    form = RollForm(fight, player, request.POST)
    if form.is_valid():
        try:
            dice = {key: form.cleaned_data[key] for key in ("key", "notation", "label")}
            if "ask" in request.POST:
                post = ask_for_roll(fight_id=fight.pk, player=player, seats=form.seats_asked(), **dice)
            else:
                post = free_roll(fight_id=fight.pk, player=player, seat=form.cleaned_data["seat"], **dice)
        except (Refused, Illegal) as refusal:
            form.add_error("label" if "label" in str(refusal) else "notation", str(refusal))
        else:
            if not request.htmx:
                return redirect(post)
            context = {"fight": fight, "form": RollForm(fight, player, seat=form.cleaned_data["seat"])}
            return trigger_client_event(taken(render(request, "desk/roll.html", context)), "changed")
    return render(request, "desk/roll.html" if request.htmx else "desk/roll_page.html", {"fight": fight, "form": form})


@require_POST
@refusals_shown
def asked_roll(request: Request, fight_id: int) -> HttpResponse:
    fight, player = fight_to_run(request, fight_id)
    seat, post = (whole_number(request.POST.get(key)) or 0 for key in ("seat", "post"))
    answer_request(fight_id=fight.pk, player=player, seat=seat, post=post, rolls=request.POST.get("do") == "roll")
    return back_to(request, fight.pk)


def edit_post(request: Request, fight_id: int, number: int) -> HttpResponse:
    """The post's history, for any player, and a form for the part of it that is theirs."""
    fight, player = played_fight(request, fight_id)
    post = get_object_or_404(fight.posts, number=number)
    parts = editing.parts_for(post, player)
    part = next((each for each in parts if each == request.GET.get("part", each)), None)
    if request.method == "POST" and part is None and not (post.is_hidden or post.telling_is_hidden):
        raise Http404
    form = ProseForm(request.POST or None, initial={"text": getattr(post, part or "text")})
    if part and form.is_valid():
        try:
            editing.rewrite(fight_id=fight.pk, player=player, number=number, part=part, **form.cleaned_data)
            if "icon" in request.POST:
                editing.change_icon(fight_id=fight.pk, player=player, number=number, typed_id=request.POST["icon"])
        except Refused as refusal:
            form.add_error("text", str(refusal))
        else:
            return redirect(post)
    context = {"fight": fight, "names": fight.names, "post": post, "form": form, "part": part, "parts": parts}
    return render(request, "thread/edit.html", context | {"marks": part and editing.marks_for(post, part)})

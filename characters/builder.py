"""The sheet builder: who a fighter is, and a ruleset's fields for what they can do."""

from typing import Any

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.fields import NameField, ProseField
from accounts.forms import NewcomerForm
from accounts.models import Player
from characters import limits, pictures
from characters.liveforms import is_submitted, posted_answers
from characters.models import Character, Colour, Portrait
from characters.pasting import PasteForm
from characters.roster import one_of_each_persona, own_sheet_or_404
from rulesets import engine, pasted
from rulesets.errors import Illegal
from rulesets.forms.answers import without_blanks
from rulesets.forms.fields import Fold, walk
from rulesets.ruleset import AnyRuleset, Json

LONGEST_DESCRIPTION = 2_000
MOST_OFFERED = 200


class LikenessForm(NewcomerForm):
    name = NameField(label="Fighter's name", error_messages={"required": "Give your fighter a name."})
    description = ProseField(longest=LONGEST_DESCRIPTION, rows=3, help_text="What an opponent sees.")
    colour = forms.ChoiceField(choices=Colour.choices)
    upload = forms.FileField(
        label="Portrait",
        required=False,
        help_text="Optional. A photo or a drawing, of up to 20 MB. Once it is saved, you can crop it under Faces.",
        widget=forms.FileInput(pictures.FILE_INPUT),
    )
    drop_portrait = forms.BooleanField(required=False)

    def __init__(self, request: HttpRequest, *args: Any, **kwargs: Any) -> None:
        super().__init__(request, *args, **kwargs)
        gone = {"invalid_choice": "That portrait is no longer here. Upload it again, or save without it."}
        usable = pictures.usable_by(request.user)
        self.fields["portrait"] = forms.ModelChoiceField(usable, required=False, error_messages=gone)

    def clean_upload(self) -> Portrait | None:
        # Stored at once: a browser forgets the chosen file if any other field sends the form back.
        upload = self.cleaned_data["upload"]
        return pictures.store_face(self.request, upload) if upload else None

    def chosen_portrait(self) -> Portrait | None:
        clean = self.cleaned_data
        return clean.get("upload") or (None if clean.get("drop_portrait") else clean.get("portrait"))


class Builder:
    """One request's view of a character. A fight that it is meant for fixes the `options` and the `seat`.

    With `?of=` and the id of a sheet of the player's, it adds one to that character, and asks only for the numbers.
    """

    def __init__(
        self,
        request: HttpRequest,
        character: Character,
        ruleset: AnyRuleset,
        options: Json | None = None,
        seat: int = 0,
    ) -> None:
        self.request, self.character, self.ruleset = request, character, ruleset
        posting = request.method == "POST"
        self.is_another_sheet = "of" in request.GET and not character.pk
        if self.is_another_sheet:
            character.become_a_sheet_of(_sheet_named(request, request.GET["of"]))

        self.rules = None
        if options is None:
            self.rules = (
                engine.options_form(ruleset, posted_answers(request, "rules"), seats=1)
                if posting
                else engine.read_options(ruleset, character.built_for, seats=1)
            )
            options = self.rules.values
        self.built_for = limits.of_its_own(ruleset, options) if self.rules else limits.for_seat(ruleset, options, seat)

        if posting or not character.sheet:
            self.sheet = engine.sheet_form(ruleset, posted_answers(request, "sheet"), options, seat)
        else:
            self.sheet = engine.read_sheet(ruleset, character.sheet, options, seat)

        initial = {"name": character.name, "description": character.description, "colour": character.colour}
        sent: tuple[Any, ...] = (request.POST, request.FILES) if posting else ()
        self.likeness = (NewcomerForm if self.is_another_sheet else LikenessForm)(request, *sent, initial=initial)
        self.paste = PasteForm(*sent)
        self.filled = False
        self.remarks: list[str] = []
        self.lines: list[pasted.Reading] = []
        # Saving past a sheet that was pasted but never read would lose it.
        self.filling = "fill" in request.POST or (is_submitted(request) and self.paste.is_unread)
        if self.filling:
            self._read_paste(options, seat)
        if posting and isinstance(self.likeness, LikenessForm):
            self.likeness.full_clean()
            character.portrait = self.likeness.chosen_portrait()

    def _read_paste(self, options: Json, seat: int) -> None:
        for field in self.likeness.fields.values():
            field.required = False  # it is too early to ask for a name
        if self.paste.is_valid():
            try:
                self._fill_in(
                    pasted.read(self.ruleset, self.paste.cleaned_data[self.paste.source], options), options, seat
                )
            except Illegal as problem:
                self.paste.add_error(self.paste.source, problem.message)

    def _fill_in(self, fighter: pasted.Pasted, options: Json, seat: int) -> None:
        rules = self.rules
        if rules and fighter.built_for:
            rules = engine.read_options(self.ruleset, fighter.built_for, seats=1)
            options = rules.clean()
        self.sheet = pasted.fill_in(self.ruleset, fighter, options, seat)
        self.rules, self.filled, self.remarks = rules, True, pasted.remarks(fighter, self.sheet)
        self.lines = fighter.lines
        colour = fighter.colour if fighter.colour in Colour.values else ""
        likeness = {"name": fighter.name, "description": fighter.description, "colour": colour}
        self.likeness.data = self.request.POST.dict() | {key: value for key, value in likeness.items() if value}

    def is_complete(self) -> bool:
        rules_ok = self.rules is None or self.rules.ok
        is_submission = is_submitted(self.request) and not self.filling
        return is_submission and self.likeness.is_valid() and self.sheet.ok and rules_ok

    def save(self) -> Character:
        character, clean = self.character, self.likeness.cleaned_data
        character.owner = self.likeness.player()
        if not self.is_another_sheet:
            character.name, character.description = clean["name"], clean["description"]
            character.colour = clean["colour"]
            if character.portrait:
                pictures.claim(character.portrait, character.owner)
        character.sheet, character.built_for = without_blanks(self.sheet.clean()), self.built_for
        character.save()
        return character

    def could_bring(self) -> list[Character]:
        """The player's characters who have no sheet for these rules, the latest first."""
        player = self.request.user
        if not isinstance(player, Player) or self.character.persona_id or "HX-Request" in self.request.headers:
            return []
        active = player.characters.filter(retired=False)
        others = active.exclude(persona__in=active.filter(ruleset=self.ruleset.key).values("persona"))
        return one_of_each_persona(others.only("name", "persona", "owner")[:MOST_OFFERED])

    def page(self, template: str = "characters/builder.html", **context: Any) -> HttpResponse:
        asked = walk(self.rules.fields if self.rules else [])
        fold = Fold("", "Build for house rules", "For a challenge that sets other limits.")
        fold.fields = [field for field in asked if field.path in limits.keys_of(self.ruleset)]
        if self.ruleset.boss_options:
            fold.label = "Build a boss, or for house rules"
            fold.help = "More HP or turns make a boss. Choose a boss in a challenge, and these go into its house rules."
        context |= {
            "character": self.character,
            "ruleset": self.ruleset,
            "likeness": self.likeness,
            "is_another_sheet": self.is_another_sheet,
            "could_bring": self.could_bring(),
            "sheet": self.sheet,
            "limits": fold,
            "names": [],
            "submitted": self.filled if self.filling else is_submitted(self.request),
            "paste": self.paste,
            "paste_read": self.paste.fingerprint if self.filling else self.request.POST.get("paste-read", ""),
            "filled": self.filled,
            "remarks": self.remarks,
            "lines": self.lines,
        }
        return render(self.request, template, context)


def _sheet_named(request: HttpRequest, typed_id: str) -> Character:
    try:
        return own_sheet_or_404(request, int(typed_id))
    except ValueError:
        raise Http404 from None

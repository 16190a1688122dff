"""A character's icons and art, and the cropper."""

from pathlib import PurePath
from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.forms.utils import flatatt
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from accounts.fields import NameField
from characters import pictures
from characters.models import LONGEST_LABEL, MOST_ICONS, Character, Persona, Portrait
from characters.portraits import Crop
from characters.roster import own_sheet_or_404
from fights.community.profiles.faces import add_icon, change_face, check_room, remove_face
from fights.core.changes import Refused

SMALLEST_CROP = 5
TOO_MUCH_AT_ONCE = "That is over 20 MB in all. Choose fewer at a time, or a smaller one."


def _slider(label: str, least: int = 0) -> forms.FloatField:
    return forms.FloatField(label=label, min_value=least, max_value=100, widget=forms.NumberInput({"type": "range"}))


class FaceForm(forms.Form):
    size = _slider("How much of the picture", SMALLEST_CROP)
    across = _slider("Left to right")
    down = _slider("Top to bottom")
    label = NameField(longest=LONGEST_LABEL, required=False, help_text="Only you see it, as you choose an icon.")

    def crop(self) -> Crop:
        return Crop(*(self.cleaned_data[name] for name in Crop._fields))


def faces(request: HttpRequest, character_id: int) -> HttpResponse:
    character = own_sheet_or_404(request, character_id)
    if request.method == "POST":
        added = []
        try:
            if "art" in request.POST:
                _change_art(request, character.persona)
            else:
                added = _add_icons(request, character.persona)
        except (Refused, ValidationError) as why:
            messages.error(request, _said(why))
        return redirect("face", character.pk, added[0].pk) if len(added) == 1 else redirect("faces", character.pk)
    context = {
        "character": character,
        "icons": list(character.persona.icons.all()),
        "most_icons": MOST_ICONS,
        "art_input": flatatt(pictures.FILE_INPUT),
        "icons_input": flatatt(pictures.FILE_INPUT | {"multiple": True, "data-too-large": TOO_MUCH_AT_ONCE}),
        "stored": pictures.bytes_stored(character.owner),
        "allowance": pictures.ALLOWANCE,
    }
    return render(request, "profiles/faces.html", context)


def face(request: HttpRequest, character_id: int, portrait_id: UUID) -> HttpResponse:
    """The character's portrait, or one of their icons."""
    character = own_sheet_or_404(request, character_id)
    icon = character.persona.icons.filter(picture=portrait_id).first()
    if not icon and character.portrait_id != portrait_id:  # as after a second tap, or Back
        return redirect("faces", character.pk)
    picture = get_object_or_404(Portrait.objects.select_related("source"), pk=portrait_id)
    if "remove" in request.POST:
        remove_face(character.persona, picture)
        return redirect("faces", character.pk)
    source, crop = picture, Crop()
    if picture.source and not picture.source.is_hidden:
        source, crop = picture.source, Crop(*picture.crop or ())
    form = FaceForm(request.POST or None, initial={**crop._asdict(), "label": icon and icon.label})
    if form.is_valid():
        try:
            new = picture if form.crop() == crop else pictures.cut_face(request, source, form.crop())
        except ValidationError as why:
            form.add_error(None, why)
        else:
            return _save_face(request, character, picture, new, form.cleaned_data["label"])
    context = {"character": character, "icon": icon, "picture": picture, "source": source, "form": form}
    return render(request, "profiles/face.html", context)


def _save_face(request: HttpRequest, character: Character, old: Portrait, new: Portrait, label: str) -> HttpResponse:
    change_face(character.persona, old, new, label)
    if "as_portrait" in request.POST:
        character.persona.sheets.update(portrait=new)
    return redirect("face", character.pk, new.pk) if "stay" in request.POST else redirect("faces", character.pk)


def _add_icons(request: HttpRequest, persona: Persona) -> list[Portrait]:
    """A file that cannot be used keeps none of the others out."""
    if "from_art" in request.POST and persona.art:
        check_room(persona, 1)
        add_icon(persona, picture := pictures.cut_face(request, persona.art, Crop()))
        return [picture]
    uploads, added = _uploads(request), []
    check_room(persona, len(uploads))
    for upload in uploads:
        try:
            added.append(pictures.store_face(request, upload))
        except ValidationError as why:
            messages.error(request, f"{upload.name}: {_said(why)}")
        else:
            add_icon(persona, added[-1], PurePath(upload.name).stem[:LONGEST_LABEL])
    return added


def _change_art(request: HttpRequest, persona: Persona) -> None:
    persona.art = None if request.POST["art"] == "remove" else pictures.store(request, _uploads(request)[0])
    persona.save(update_fields=["art", "updated_at"])


def _uploads(request: HttpRequest) -> list[Any]:
    if uploads := request.FILES.getlist("upload"):
        return uploads
    raise Refused("Choose a picture first.")


def _said(why: Exception) -> str:
    return " ".join(why.messages) if isinstance(why, ValidationError) else str(why)

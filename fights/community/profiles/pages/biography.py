from hashlib import sha256

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.fields import ProseField
from characters.models import LONGEST_BIOGRAPHY
from characters.roster import own_sheet_or_404


class BiographyForm(forms.Form):
    biography = ProseField(longest=LONGEST_BIOGRAPHY, rows=14, help_text="The marks of a post work here too.")


def biography(request: HttpRequest, character_id: int) -> HttpResponse:
    character = own_sheet_or_404(request, character_id)
    persona = character.persona
    form = BiographyForm(request.POST or None, initial={"biography": persona.biography})
    fingerprint = sha256(persona.biography.encode()).hexdigest()[:16]
    is_outdated = False
    if form.is_valid():
        typed = form.cleaned_data["biography"]
        is_outdated = request.POST.get("base") != fingerprint and typed != persona.biography
        if not is_outdated:
            persona.biography = typed
            persona.save(update_fields=["biography", "updated_at"])
            return redirect("fighter", character.pk)
    base = request.POST.get("base", "") if form.errors else fingerprint
    context = {"character": character, "form": form, "base": base, "is_outdated": is_outdated}
    return render(request, "profiles/biography.html", context)

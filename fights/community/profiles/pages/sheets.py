"""A character's sheets: adding one, and joining or separating characters."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from characters.builder import MOST_OFFERED
from characters.models import Character
from characters.roster import one_of_each_persona, own_sheet_or_404, with_ruleset_names
from fights.community.profiles import joining
from fights.core.changes import Refused
from fights.core.numbers import whole_number
from rulebooks import lookup


def sheets(request: HttpRequest, character_id: int) -> HttpResponse:
    character, refusal = own_sheet_or_404(request, character_id), ""
    if request.method == "POST":
        try:
            messages.success(request, _change(request, character))
            return redirect("sheets", character.pk)
        except Refused as why:
            refusal = str(why)
    own = with_ruleset_names(character.persona.sheets.order_by("pk"))
    covered = {sheet.ruleset for sheet in own if not sheet.retired}
    others = character.owner.characters.exclude(persona=character.persona).defer("sheet", "description")
    context = {
        "character": character,
        "sheets": own,
        "rulesets": [rules for rules in [*lookup.menu(), *lookup.starters()] if rules.key not in covered],
        "others": with_ruleset_names(one_of_each_persona(others[:MOST_OFFERED])),
        "refusal": refusal,
    }
    return render(request, "profiles/sheets.html", context)


def _change(request: HttpRequest, character: Character) -> str:
    """Says what was done."""
    if "separate" in request.POST:
        joining.separate(sheet := _chosen(request, character, "separate"))
        return f"The sheet for {sheet.ruleset_name} is a character of its own now."
    joining.join(kept=character, other=_chosen(request, character, "other"))
    return "The two are one character now."


def _chosen(request: HttpRequest, character: Character, name: str) -> Character:
    if found := character.owner.characters.filter(pk=whole_number(request.POST.get(name)) or 0).first():
        return found
    raise Refused("Choose another of your characters.")

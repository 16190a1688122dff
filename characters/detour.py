"""The way from a form to the builder, and back with the new fighter chosen."""

import json

import msgspec
from django.http import HttpRequest, QueryDict
from django.urls import reverse

from characters import limits
from characters.models import Character
from rulesets.ruleset import AnyRuleset, Json


def builder_path(request: HttpRequest, ruleset: AnyRuleset, options: Json) -> str:
    """For the first seat's fighter, under these house rules."""
    query = {"next": request.get_full_path(), "limits": json.dumps(limits.for_seat(ruleset, options, seat=0))}
    return reverse("create_character", args=[ruleset.key], query=query)


def asked_limits(request: HttpRequest, ruleset: AnyRuleset) -> Json:
    try:
        asked = msgspec.json.decode(request.GET.get("limits", "{}"), type=dict[str, int | str | bool | None])
    except msgspec.DecodeError:
        return {}  # the builder shows which limits it has taken
    return {key: value for key, value in asked.items() if key in limits.keys_of(ruleset)}


def with_chosen(address: str, character: Character) -> str:
    path, _, query = address.partition("#")[0].partition("?")
    asked = QueryDict(query, mutable=True)
    asked["fighter"] = str(character.pk)
    return f"{path}?{asked.urlencode()}"

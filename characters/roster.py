"""The fighters that a player can bring to a fight: their own, and the ready-made ones."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from accounts.guests import player_or_404
from accounts.models import Player
from characters import limits
from characters.models import Character, Colour
from rulebooks import lookup
from rulesets import engine
from rulesets.forms import Form
from rulesets.forms.fields import Allocation, walk
from rulesets.forms.summary import Line, warnings
from rulesets.ruleset import AnyRuleset, Json
from rulesets.words import counted


@dataclass
class Candidate:
    """A character, as it stands under one fight's house rules. Its sheet is read only if it is shown or chosen."""

    key: str
    character: Character
    ruleset: AnyRuleset
    options: Json
    seat: int

    @cached_property
    def sheet(self) -> Form:
        return engine.read_sheet(self.ruleset, self.character.sheet, self.options, self.seat)

    @property
    def is_a_boss(self) -> bool:
        return limits.makes_a_boss(self.ruleset, self.character.built_for)

    @property
    def boss_numbers(self) -> str:
        return limits.of_a_boss_in_words(self.ruleset, self.character.built_for)

    @property
    def card(self) -> list[Line]:
        return self.ruleset.card(self.sheet) if self.sheet.ok else []

    @property
    def warnings(self) -> list[str]:
        return warnings(self.sheet.fields) if self.sheet.ok else []

    @property
    def problem(self) -> str:
        return "" if self.sheet.ok else _problem_with(self.sheet)

    @property
    def refusal(self) -> str:
        return f"{self.character} does not fit these house rules. {self.problem}"


def ready_made(ruleset: AnyRuleset) -> list[Character]:
    """Unsaved, and nobody's until `adopt` is called."""
    return [
        Character(
            ruleset=ruleset.key,
            name=fighter.name,
            description=fighter.description,
            colour=Colour.values[index % len(Colour)],
            sheet=dict(fighter.sheet),
        )
        for index, fighter in enumerate(ruleset.guide.ready_made)
    ]


def candidates(player: object, ruleset: AnyRuleset, options: Json, seat: int) -> list[Candidate]:
    own = list(player.characters.filter(ruleset=ruleset.key, retired=False)) if isinstance(player, Player) else []
    keyed = {str(character.pk): character for character in own}
    keyed |= {f"ready-{index}": character for index, character in enumerate(ready_made(ruleset))}
    adopted = [(character.name, character.sheet) for character in own]
    return [
        Candidate(key, character, ruleset, options, seat)
        for key, character in keyed.items()
        if character.pk or (character.name, character.sheet) not in adopted
    ]


def _problem_with(sheet: Form) -> str:
    """The builder's words for a budget are addressed to whoever is spending it, and nobody is here."""
    for field in walk(sheet.fields):
        if isinstance(field, Allocation) and field.error:
            gap = counted(abs(field.left), field.unit)
            return f"The sheet has {gap} too {'many' if field.left < 0 else 'few'}."
    return sheet.problems[0].message


def adopt(*, character: Character, player: Player) -> Character:
    """Makes a ready-made fighter the player's own, to keep and edit."""
    if character.pk is None:
        character.owner = player
        character.save()
    return character


def own_sheet_or_404(request: HttpRequest, character_id: int) -> Character:
    return get_object_or_404(player_or_404(request).characters, pk=character_id)


def one_of_each_persona(sheets: Iterable[Character]) -> list[Character]:
    """The first."""
    found: dict[int, Character] = {}
    for sheet in sheets:
        found.setdefault(sheet.persona_id, sheet)
    return list(found.values())


def with_ruleset_names(sheets: Iterable[Character]) -> list[Character]:
    """In one query for them all."""
    found = list(sheets)
    names = lookup.names_of(sheet.ruleset for sheet in found)
    for sheet in found:
        sheet.ruleset_name = names[sheet.ruleset]
    return found

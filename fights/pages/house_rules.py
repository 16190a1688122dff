"""The house rules on any form that sets them: a challenge, sparring, the lab, a tournament."""

from collections.abc import Sequence
from typing import Any

from characters.detour import builder_path
from characters.liveforms import posted_answers
from characters.roster import Candidate
from fights.core.seating import place_names
from fights.pages.bosses import BossRules
from rulebooks import lookup
from rulesets import engine
from rulesets.forms import Form
from rulesets.forms.fields import Note
from rulesets.guide import Preset
from rulesets.ruleset import AnyRuleset
from runtime.requests import Request


def house_rules_context(
    request: Request, rules: AnyRuleset, house_rules: Form, sides: Sequence[int], chosen: Candidate | None = None
) -> dict[str, Any]:
    """What `challenge/house_rules.html` and `challenge/fighters.html` need."""

    def under(preset: Preset) -> Form:
        """With a boss's own numbers, it still counts as that preset."""
        return BossRules(rules, _read(rules, preset, sides), len(sides)).with_fighter(chosen)

    return {
        "ruleset": rules,
        "rulesets": lookup.menu(rules),
        "house_rules": house_rules,
        "notes": [field for field in house_rules.fields if isinstance(field, Note)],
        "settings": [field for field in house_rules.fields if not isinstance(field, Note)],
        "preset": next((p for p in rules.guide.presets if under(p).values == house_rules.values), None),
        "has_a_boss": bool(chosen and chosen.is_a_boss),
        "builder_path": builder_path(request, rules, house_rules.values),
        "names": place_names(sides),
    }


def posted_house_rules(request: Request, rules: AnyRuleset, sides: Sequence[int]) -> Form:
    """A preset that has just been picked sets every field. After that, the fields speak for themselves."""
    if request.method != "POST":
        return _read(rules, rules.guide.presets[0], sides)
    for preset in rules.guide.presets:
        if preset.key == request.POST.get("preset") != request.POST.get("preset_shown"):
            return _read(rules, preset, sides)
    return engine.options_form(rules, posted_answers(request, "rules"), len(sides))


def _read(rules: AnyRuleset, preset: Preset, sides: Sequence[int]) -> Form:
    return engine.read_options(rules, dict(preset.options), len(sides))

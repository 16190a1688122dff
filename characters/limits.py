"""The house rules that a sheet is built to. A boss's include the HP and the turns that are theirs alone."""

from typing import Any

from rulesets import engine
from rulesets.forms.fields import walk
from rulesets.forms.summary import summary
from rulesets.ruleset import AnyRuleset, Json


def keys_of(ruleset: AnyRuleset) -> list[str]:
    return [*ruleset.sheet_options, *ruleset.boss_options]


def of_its_own(ruleset: AnyRuleset, options: Json) -> Json:
    """From house rules that were given for this sheet alone."""
    usual = engine.read_options(ruleset, {}, seats=1).values if ruleset.boss_options else {}
    own = {key: _share(options.get(key), 0) for key in keys_of(ruleset)}
    return {key: value for key, value in own.items() if key in ruleset.sheet_options or value not in (None, usual[key])}


def for_seat(ruleset: AnyRuleset, options: Json, seat: int) -> Json:
    """From a fight's. HP that everyone has makes nobody a boss."""
    set_apart = (key for key in ruleset.boss_options if isinstance(options.get(key), list))
    return of_its_own(ruleset, {key: _share(options[key], seat) for key in (*ruleset.sheet_options, *set_apart)})


def makes_a_boss(ruleset: AnyRuleset, built_for: Json) -> bool:
    return any(key in built_for for key in ruleset.boss_options)


def of_a_boss_in_words(ruleset: AnyRuleset, built_for: Json) -> str:
    fields = walk(engine.read_options(ruleset, built_for, seats=1).fields)
    lines = summary([field for field in fields if field.path in built_for and field.value != field.default])
    return ", ".join(f"{line.label} {line.value}" for line in lines)


def _share(option: Any, seat: int) -> Any:
    """Of an option that may list one value for each seat."""
    return option[seat] if isinstance(option, list) and option else option

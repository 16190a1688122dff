"""Whether house rules favour one fighter, in any ruleset."""

from rulesets import engine
from rulesets.forms.fields import Choice, Field, PerSeat, walk
from rulesets.ruleset import AnyRuleset, Json
from rulesets.words import SEAT_MARK


def has_handicap(rules: AnyRuleset, options: Json) -> bool:
    """In a duel. To say who starts is none, since someone must."""
    fields = walk(engine.read_options(rules, options, seats=2).fields)
    return any(_differs_by_seat(field) for field in fields if field.path != "first")


def _differs_by_seat(field: Field) -> bool:
    values = field.value if isinstance(field.value, list) else [field.value]
    if isinstance(field, PerSeat):
        return len(set(values)) > 1
    chosen = filter(None, map(field.option, values)) if isinstance(field, Choice) else ()
    return len({seat for option in chosen for seat in SEAT_MARK.findall(option.label)}) == 1

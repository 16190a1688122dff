"""Finds out everything that a ruleset's sheet can ask, by answering it in many ways."""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from random import Random

from rulesets import engine
from rulesets.dice import SeededDice
from rulesets.forms.fields import Choice, Container, Field, Group, Halves, Number, Picks, Repeat, Toggle, walk
from rulesets.pasted.result import put
from rulesets.ruleset import AnyRuleset, Json


def every_field(ruleset: AnyRuleset, options: Json) -> list[Field]:
    """Those of a blank sheet first, then those that some answer leads to. A field may come more than once."""
    found: list[Field] = []
    tried: set[str] = set()
    sheets: list[Json] = [{}]
    for sheet in sheets:
        for field in _outside_rows(engine.read_sheet(ruleset, sheet, options, 0).fields):
            if field.path in tried:
                continue
            found.append(field)
            if field.path:
                tried.add(field.path)
            for answer in _telling_answers(field):
                sheets.append(deepcopy(sheet))
                put(sheets[-1], field.path, answer)
    return found


def details_of_things(ruleset: AnyRuleset, options: Json, fields: Sequence[Field]) -> dict[str, list[Field]]:
    """By the path of each repeat whose rows are a name and a few single answers: the fields after the name."""
    details = {}
    for path in {field.path for field in fields if isinstance(field, Repeat)}:
        sheet: Json = {}
        put(sheet, path, [{}])
        asked = walk(engine.read_sheet(ruleset, sheet, options, 0).fields)
        row = [field for field in asked if field.path.startswith(f"{path}.0.")]
        if row and row[0].key == "name" and all(type(field) in (Number, Halves, Choice, Toggle) for field in row[1:]):
            details[path] = row[1:]
    return details


def meter_labels(ruleset: AnyRuleset) -> list[str]:
    """What a fight keeps count of, which people often write under their stats."""
    sheets = [dict(fighter.sheet) for fighter in ruleset.guide.ready_made[:1]] * 2
    if not sheets:
        return []
    state, _ = engine.begin(ruleset, engine.set_up(ruleset, {}, sheets), SeededDice(Random(0)))
    return [meter.label for meter in engine.standing(ruleset, state, 2).fighters[0].meters]


def _outside_rows(fields: Sequence[Field]) -> Iterator[Field]:
    for field in fields:
        yield field
        if isinstance(field, Container) and not isinstance(field, Repeat):
            yield from _outside_rows(field.fields)


def _telling_answers(field: Field) -> list[object]:
    match field:
        case Picks():
            return [[option.value] for option in field.options]
        case Choice():
            return [option.value for option in field.options]
        case Number():
            return [field.high]
        case Toggle():
            return [True]
        case Group(switch=True):
            return [{}]
    return []

"""Decisions about incoming hits, which a writer must make before writing. A prompt asks them in a fixed repeat."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple, TypeGuard

from rulesets.forms.fields import Choice, Field, Group, Note, Repeat, Toggle

MOST_OPTIONS = 4  # that fit in a row


class Arrangement(NamedTuple):
    decisions: list[Group]  # above the box: one for each hit that leaves something to decide
    choices: list[Field]  # all else, and then what each decision means


def arranged(fields: Sequence[Field]) -> Arrangement:
    arrangement = Arrangement([], [])
    for field in sorted(fields, key=answers_hits):
        if answers_hits(field):
            rows = [row for row in field.fields if isinstance(row, Group)]
            asked = [replace(row, fields=list(filter(_is_a_decision, row.fields))) for row in rows]
            arrangement.decisions.extend(row for row in asked if row.fields)
            arrangement.choices.append(replace(field, fields=[_explained(row) for row in rows]))
        else:
            arrangement.choices.append(field)
    return arrangement


def answers_hits(field: Field) -> TypeGuard[Repeat]:
    return isinstance(field, Repeat) and field.fixed


def _is_a_decision(field: Field) -> bool:
    if type(field) is Choice:
        return len(field.available) > 1 and len(field.options) <= MOST_OPTIONS
    return isinstance(field, Toggle) and not field.unavailable


def _explained(row: Group) -> Group:
    return replace(row, fields=[_note_on(field) if _is_a_decision(field) else field for field in row.fields])


def _note_on(field: Field) -> Note:
    about = field.options if isinstance(field, Choice) else [field]
    return Note("", " ".join(f"{each.label}: {each.help}" for each in about if each.help))

"""Answered fields as a few lines to read: a sheet's card, or a fight's house rules."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rulesets.forms.fields import Choice, Container, Field, Figures, Group, Note, Number, PerSeat, Toggle, walk
from rulesets.words import figure, who


@dataclass(slots=True)
class Line:
    label: str
    value: str
    help: str = ""


def summary(fields: Sequence[Field]) -> list[Line]:
    return [line for field in fields for line in lines_of(field)]


def warnings(fields: Sequence[Field]) -> list[str]:
    return [field.label for field in walk(fields) if isinstance(field, Note) and field.tone == "warning"]


def lines_of(field: Field) -> Iterator[Line]:
    if isinstance(field, Figures):
        yield from (Line(label, value) for label, value in field.figures)
    elif isinstance(field, Group):
        if inner := summary(field.fields):
            yield Line(field.label, ", ".join(f"{line.label} {line.value}" for line in inner), field.help)
    elif isinstance(field, Container):
        yield from summary(field.fields)
    elif isinstance(field, Toggle):
        if field.value or field.default:
            yield Line(field.label, worded(field, bool(field.value)), field.help)
    elif isinstance(field, PerSeat) and isinstance(field.value, list):
        yield Line(field.label, _seat_by_seat(field), field.help)
    elif field.value not in (None, []) and not (isinstance(field, Number) and field.value == field.default == 0):
        values = field.value if isinstance(field.value, list) else [field.value]
        yield Line(field.label, ", ".join(worded(field, value) for value in values), field.help)


def _seat_by_seat(field: PerSeat) -> str:
    """A number that several seats share is said once, so that a boss's stands out."""
    [(usual, count)] = Counter(field.value).most_common(1)
    if count == len(field.value) > 2:
        return worded(field, usual)
    is_shared = count > 1 and len(field.value) > 2
    own = [(who(seat), value) for seat, value in enumerate(field.value) if not is_shared or value != usual]
    return ", ".join(f"{name} {worded(field, value)}" for name, value in own + [("the others", usual)] * is_shared)


def worded(field: Field, value: object) -> str:
    if isinstance(field, Choice) and (option := field.option(value)):
        return option.label
    if value is None:
        return "as usual"
    if isinstance(value, bool):
        return "yes" if value else "no"
    return figure(value) if isinstance(value, int | float) else str(value)

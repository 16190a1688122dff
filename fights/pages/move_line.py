"""A move in a few words, from its prompt alone: "Attack · Technique"."""

from collections.abc import Collection, Iterator, Sequence

from fights.pages.decisions import answers_hits
from rulesets.forms.fields import Choice, Container, Field, Fold, Group, Number, Picks, Text, Toggle
from rulesets.forms.summary import worded


def move_line(fields: Sequence[Field]) -> str:
    """The action leads, and the extras in folds follow. It may hold seat marks."""
    ordered = sorted(fields, key=lambda field: isinstance(field, Fold))
    said = [(field, words) for field in _asked(ordered) if (words := _words(field))]
    if len(said) > 1 and _is_settled(said[0][0]):
        # The duty and its button have said that much. A figure tells the stat Attack from the action.
        field, words = said[1]
        option = field.option(field.value) if type(field) is Choice else None
        said[:2] = [(field, f"{words} {option.figure}".strip() if option else words)]
    elif ordered and _is_settled(action := ordered[0]) and not _words(action):
        # An action that goes without saying is named all the same, unless it is only there to carry the extras.
        if not isinstance(ordered[-1], Fold):
            said.insert(0, (action, worded(action, action.value)))
        elif not said:
            return ordered[-1].label
    return " · ".join(words for _, words in said)


def words_for(fields: Sequence[Field], paths: Collection[str]) -> str:
    """The part of the line that is about these fields."""
    return " · ".join(filter(None, (_words(field) for field in _asked(fields) if field.path in paths)))


def _asked(fields: Sequence[Field]) -> Iterator[Field]:
    """Leaves out the answers to incoming hits, which have a place of their own."""
    for field in fields:
        if not answers_hits(field):
            yield field
            if isinstance(field, Container):
                yield from _asked(field.fields)


def _is_settled(field: Field) -> bool:
    return type(field) is Choice and len(field.options) == 1


def _words(field: Field) -> str:
    if field.unanswered:
        return f"{field.label}?"
    if field.value == field.default:
        return ""
    match field:
        case Toggle() | Group(switch=True):
            return field.label if field.value is not False else ""
        case Picks():
            return f"{field.label}: {', '.join(worded(field, each) for each in field.value)}"
        case Choice():
            return worded(field, field.value)
        case Number():
            return f"{field.label}: {worded(field, field.value)}"
        case Text():
            return ", ".join(field.value) if isinstance(field.value, list) else str(field.value)
    return ""

"""Between a prompt's fields and the composer's inputs."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any

from rulesets.forms.answers import ABSENT
from rulesets.forms.fields import Choice, Field, Group, Number, Repeat, Text, Toggle
from rulesets.forms.posted import Posted, PostedAnswers


class AnswersAhead(PostedAnswers):
    """A move that was posted before its page could be drawn again, so that later inputs may not follow from earlier.

    One that no longer fits is replaced if there is nothing to choose, and asked again if the page had only offered it.
    """

    def __init__(self, posted: Posted, prefix: str, picked: Collection[str]) -> None:
        super().__init__(posted, prefix, drafting=False)
        self.picked = picked

    def answer(self, field: Field) -> Any:
        answer = super().answer(field)
        if type(field) is not Choice or not field.required or field.option(answer):
            return answer
        if len(field.options) == 1:
            return field.options[0].value
        return answer if f"{self.prefix}.{field.path}" in self.picked else ABSENT


def inputs_of(fields: Sequence[Field], prefix: str) -> Iterator[tuple[str, list[str]]]:
    """What a page that shows these fields would send, less its blanks."""
    for field in fields:
        if isinstance(field, Choice | Number | Text | Toggle | Repeat) or (isinstance(field, Group) and field.switch):
            yield f"{prefix}.{field.path}", as_typed(field.value)
        yield from inputs_of(getattr(field, "fields", ()), prefix)


def as_typed(value: object) -> list[str]:
    """An answer as its inputs hold it. Those of a list of groups hold its length."""
    match value:
        case None | False:
            return []
        case True | dict():
            return ["on"]
        case [dict(), *_]:
            return [str(len(value))]
        case list():
            return [str(item) for item in value]
    return [str(value)]

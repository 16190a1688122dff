"""Where a form's answers come from."""

from collections.abc import Collection, Mapping
from typing import Any, Final, Protocol

from rulesets.forms.fields import Allocation, Choice, Field, Number, Picks, Repeat, Text

ABSENT: Final = object()


class Answers(Protocol):
    def answer(self, field: Field) -> Any:
        """The answer as JSON would have it, or `ABSENT`. A group's is an object, a repeat's a list of them."""

    def foreseen(self, key: str) -> Any:
        """The answer to come, or False for a blank, if no other option need be offered. Otherwise None."""
        return None

    def within(self, answer: dict[str, Any]) -> "Answers":
        """The answers inside a group or a row."""
        return self

    def sharing(self, allocation: Allocation) -> "Answers":
        """The answers to an allocation's numbers."""
        return self

    def unasked(self, asked: Collection[str]) -> list[str]:
        """Keys that were given, but that no field asked for."""
        return []


def is_blank(value: object) -> bool:
    return value is None or value is False or value == []


class JsonAnswers(Answers):
    """A move or a sheet. A key that holds `false`, `null` or `[]` is absent, unless nobody has heard of it."""

    def __init__(self, given: Mapping[str, Any], known_keys: Collection[str] = ()) -> None:
        self.given = given
        self.known_keys = known_keys

    def answer(self, field: Field) -> Any:
        value = self.given.get(field.key)
        return ABSENT if is_blank(value) else value

    def within(self, answer: dict[str, Any]) -> Answers:
        return type(self)(answer, self.known_keys)

    def unasked(self, asked: Collection[str]) -> list[str]:
        return [
            key
            for key, value in self.given.items()
            if key not in asked and not (is_blank(value) and key in self.known_keys)
        ]


class JsonOptions(JsonAnswers):
    """House rules, where `false` is an answer, and `null` is one only where the default is none."""

    def answer(self, field: Field) -> Any:
        value = self.given.get(field.key, ABSENT)
        return ABSENT if value is None and field.default is None else value


class WholeMove(JsonAnswers):
    """A move that is only being checked. Nobody will see the fields, so a prompt may offer just what it names."""

    def foreseen(self, key: str) -> Any:
        return False if is_blank(value := self.given.get(key)) else value


class LeastAnswers(Answers):
    """Answers only what must be answered, and idles where the ruleset lets it."""

    def __init__(self, idle_action: str = "") -> None:
        self.idle_action = idle_action

    def answer(self, field: Field) -> Any:
        # Not in a list of picks, which may hold a name that a player chose.
        if type(field) is Choice and self.idle_action in [option.value for option in field.available]:
            return self.idle_action
        if not field.required:
            return ABSENT if field.initial is None else field.initial
        if isinstance(field, Choice):
            values = [option.value for option in field.available]
            if isinstance(field, Picks):
                return values[: field.least]
            return next((value for value in (field.initial, *values) if value in values), ABSENT)
        if isinstance(field, Repeat):
            return [{}] * field.least
        if isinstance(field, Text):
            return "…"
        return field.low if isinstance(field, Number) else {}


def without_blanks(value: Any) -> Any:
    """A move or a sheet, less the keys that count as absent."""
    if isinstance(value, dict):
        return {key: without_blanks(item) for key, item in value.items() if not is_blank(item)}
    return [without_blanks(item) for item in value] if isinstance(value, list) else value

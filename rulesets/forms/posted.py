"""Answers as a web page posts them: flat names, and nothing but text."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from rulesets.forms.answers import ABSENT, Answers
from rulesets.forms.fields import (
    Choice,
    Field,
    Group,
    Halves,
    Number,
    PerSeat,
    Picks,
    Repeat,
    Text,
    Texts,
    Toggle,
    walk,
)
from rulesets.forms.typed import plain

Posted = Mapping[str, Sequence[str]]

WHOLE_NUMBER = re.compile(r"[+-]?\d{1,18}")
HALF = re.compile(r"([+-]?\d{0,9}) ?(?:[.,]50?|½)")
MOST_ROWS = 50


class PostedAnswers(Answers):
    """Reads the inputs named `prefix.path`.

    While `drafting`, a field that the page has not shown yet takes its initial value. Once submitted it does not,
    so that nobody is held to a choice they never saw.
    """

    def __init__(self, posted: Posted, prefix: str, *, drafting: bool) -> None:
        self.posted = with_rows_changed(posted)
        self.prefix = prefix
        self.drafting = drafting

    def answer(self, field: Field) -> Any:
        name = f"{self.prefix}.{field.path}"
        typed = [text.strip() for text in self.posted.get(name, [])]
        filled = [text for text in typed if text]
        match field:
            case Group(switch=False):
                return {}
            case Choice() if not isinstance(field, Picks):
                return self._choice(field, typed)
            case _ if not typed:
                return self._initial(field)
            case Picks():
                return [_option_value(field, text) for text in filled] or ABSENT
            case Toggle():
                return "on" in typed
            case Group():
                return {} if "on" in typed else ABSENT
            case Repeat():
                return [{}] * _row_count(typed) or ABSENT
            case PerSeat():
                return self._per_seat(field, name, _number(filled[0]) if filled else field.default)
            case Halves() if filled and (half := HALF.fullmatch(plain(filled[0]))):
                return float(f"{half[1]}.5")
            case Number() if filled:
                number = _number(filled[0])
                # A stepper's 0 means "none of this", also where the least that can be had is 1.
                return ABSENT if number == 0 and not field.required and field.default == 0 else number
            case Texts():
                return [" ".join(text.split()) for text in filled] or ABSENT
            case Text() if filled:
                return " ".join(filled[0].split())
        return ABSENT

    def set_aside(self, asked: Sequence[Field]) -> list[tuple[str, str]]:
        """The inputs whose fields have gone. Nothing reads them, and a page carries them until their fields return."""
        paths = {field.path for field in walk(asked)}
        paths |= {f"{each.path}.{n}" for each in walk(asked) if isinstance(each, PerSeat) for n in range(each.seats)}
        start = f"{self.prefix}."
        gone = (name for name in self.posted if name.startswith(start) and name.removeprefix(start) not in paths)
        return [(name, text) for name in gone for text in self.posted[name]]

    def _choice(self, field: Choice, typed: list[str]) -> Any:
        value = _option_value(field, typed[0]) if typed and typed[0] else ABSENT
        if field.option(value):
            return value
        if field.required and len(field.options) == 1 and (self.drafting or value is ABSENT):
            return field.options[0].value
        if typed == [""]:
            return ABSENT
        return self._initial(field) if self.drafting else value

    def _initial(self, field: Field) -> Any:
        if not self.drafting:
            return ABSENT
        if isinstance(field, Choice) and not isinstance(field, Picks):
            available = [option.value for option in field.available]
            if field.required and len(available) == 1:
                return available[0]
            return field.initial if field.initial in available else ABSENT
        if field.initial is not None:
            return field.initial
        if isinstance(field, Repeat) and field.least:
            return [{}] * field.least
        return field.low if isinstance(field, Number) and field.required else ABSENT

    def _per_seat(self, field: PerSeat, name: str, shared: Any) -> Any:
        field.shared = shared
        own = ["".join(self.posted.get(f"{name}.{seat}", [])).strip() for seat in range(field.seats)]
        if any(own):
            return [_number(text) if text else shared for text in own]
        return ABSENT if shared is None else shared


def _number(text: str) -> int | str:
    """The number that the text means, or the text itself, for the field to refuse."""
    return int(plain(text)) if WHOLE_NUMBER.fullmatch(plain(text)) else text


def _option_value(field: Choice, text: str) -> str | int:
    return next((option.value for option in field.options if str(option.value) == text), text)


def _row_count(typed: Sequence[str]) -> int:
    count = _number(typed[0]) if typed else 0
    return max(0, min(count, MOST_ROWS)) if isinstance(count, int) else 0


def with_rows_changed(posted: Posted) -> Posted:
    """Carries out a repeat's Add or Remove button. A repeat's own input holds its number of rows."""
    changed = dict(posted)
    for repeat in posted.get("add", [])[:1]:
        changed[repeat] = [str(_row_count(posted.get(repeat, [])) + 1)]
    for row in posted.get("remove", [])[:1]:
        repeat, _, removed = row.rpartition(".")
        count = _row_count(posted.get(repeat, []))
        changed = {name: texts for name, texts in changed.items() if not name.startswith(f"{repeat}.")}
        kept = [old for old in range(count) if str(old) != removed]
        changed[repeat] = [str(len(kept))]
        for new, old in enumerate(kept):
            before, after = f"{repeat}.{old}.", f"{repeat}.{new}."
            changed |= {name.replace(before, after, 1): v for name, v in posted.items() if name.startswith(before)}
    return changed

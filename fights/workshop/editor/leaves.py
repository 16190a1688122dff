"""The shapes that one input holds."""

import re
from dataclasses import dataclass
from typing import ClassVar

from fights.workshop.editor import known
from fights.workshop.editor.spots import Posted, Shape, Spot, Value
from rulesets.formulas.parsing import tidied

TRUTHS = {"yes": True, "true": True, "no": False, "false": False}


def is_plain(value: Value) -> bool:
    return isinstance(value, str | int | float)


def as_list(value: Value) -> list[Value]:
    return value if isinstance(value, list) else [] if value is None else [value]


def number_or_text(text: str) -> Value:
    if found := re.fullmatch(r"[+-]?[0-9]{1,12}(\.[0-9]{1,4})?", tidied(text)):
        return float(found[0]) if found[1] else int(found[0])
    return text


@dataclass(kw_only=True)
class Text(Shape):
    """What is typed is stored even if it is wrong, and loading the rulebook then says why."""

    kind: ClassVar[str] = "text"

    def fits(self, value: Value) -> bool:
        return is_plain(value)

    def shown(self, value: Value) -> str:
        return "" if value is None else " ".join(str(value).split())

    def parsed(self, text: str) -> Value:
        return text

    def retyped(self, value: Value, text: str) -> Value:
        return value if text == self.shown(value) else self.parsed(text) if text else None

    def read(self, spot: Spot, posted: Posted) -> Value:
        return self.retyped(spot.value, posted.texts[-1]) if posted.texts else spot.value


class Paragraphs(Text):
    kind = "paragraphs"

    def shown(self, value: Value) -> str:
        return "" if value is None else str(value).strip()


class Saying(Text):
    """It may have formulas, in curly brackets."""


class RollName(Text):
    kind = "name"

    def parsed(self, text: str) -> Value:
        return ".".join("_".join(part.split()) for part in text.split("."))


class Band(Text):
    kind = "name"

    def fits(self, value: Value) -> bool:
        return all(map(is_plain, as_list(value)))

    def shown(self, value: Value) -> str:
        return ", ".join(Text.shown(self, each) for each in as_list(value))


class Number(Text):
    kind = "name"

    def parsed(self, text: str) -> Value:
        return number_or_text(text)


class Formula(Number):
    """Some take a list of words too, which is shown as a formula would write one."""

    kind = "formula"

    def fits(self, value: Value) -> bool:
        return all(map(is_plain, as_list(value)))

    def shown(self, value: Value) -> str:
        if isinstance(value, bool):
            return "yes" if value else "no"
        return str(value) if isinstance(value, list) else super().shown(value)

    def parsed(self, text: str) -> Value:
        if text.startswith("[") and text.endswith("]"):
            return [word for each in tidied(text[1:-1]).split(",") if (word := each.strip(" '\""))]
        return TRUTHS.get(text.lower(), super().parsed(text))


@dataclass(kw_only=True)
class Commas(Text):
    item: Text

    def fits(self, value: Value) -> bool:
        return all(map(is_plain, as_list(value)))

    def shown(self, value: Value) -> str:
        return ", ".join(map(self.item.shown, as_list(value)))

    def parsed(self, text: str) -> Value:
        pieces = re.split(r"[,;，、\s]" if isinstance(self.item, Number) else r"[,;，、]", text)
        values = [self.item.parsed(piece.strip()) for piece in pieces if piece.strip()]
        return values if values[1:] else next(iter(values), None)


class Flag(Text):
    kind = "flag"
    blank = True

    def fits(self, value: Value) -> bool:
        return isinstance(value, bool)

    def shown(self, value: Value) -> str:
        return "yes" if (self.default if value is None else value) else ""

    def retyped(self, value: Value, text: str) -> Value:
        return value if text == self.shown(value) else None if bool(text) == bool(self.default) else bool(text)


class Choice(Text):
    kind = "select"

    def shown(self, value: Value) -> str:
        return super().shown(self.default if value is None else value)


def options_at(spot: Spot, *held: Value) -> dict[str, str]:
    """The label of each value on offer. What the file holds is always among them."""
    options = known.choices(spot.data, spot.words.choices) if spot.words.choices else spot.words.options
    return options | {str(each): str(each) for each in held if each and str(each) not in options}

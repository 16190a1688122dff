"""The kinds of question, as data: pages draw them, scripts are checked by them, programs answer them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Literal

from rulesets.errors import Illegal, quoted
from rulesets.words import SEAT_MARK, counted, figure, listed

UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


@dataclass(frozen=True, slots=True)
class Option:
    value: str | int
    label: str
    help: str = ""
    figure: str = ""  # a few characters beside the label, such as "+2" or "9 EP"
    unavailable: str = ""  # why it cannot be chosen, such as "needs 12 EP, you have 9"
    aliases: Sequence[str] = ()  # what else a pasted sheet may call it


@dataclass(slots=True)
class Field:
    kind: ClassVar[str]
    key: str
    label: str
    help: str = ""
    required: bool = False
    default: Any = None  # stands in for an optional answer that is left out
    initial: Any = None  # a blank page shows it, though a script must still say it
    aliases: Sequence[str] = ()  # what else a pasted sheet may call it
    path: str = ""
    value: Any = None
    error: str = ""
    unanswered: bool = False  # the error is only that nothing was said yet

    def check(self, answer: Any) -> None:
        """Raises `Illegal` unless this is a legal answer."""

    def wanted(self) -> str:
        return f"{self.label} is required."


@dataclass(slots=True)
class Choice(Field):
    kind = "choice"
    options: Sequence[Option] = ()
    # A page leaves out what a fighter could never use. A script that names it anyway is told one of these.
    rule: str = ""
    withheld: Mapping[str, str] = field(default_factory=dict)

    @property
    def available(self) -> list[Option]:
        return [option for option in self.options if not option.unavailable]

    def option(self, value: object) -> Option | None:
        # The types must match too, or `true` and `1.0` would pass for 1.
        return next((o for o in self.options if o.value == value and type(o.value) is type(value)), None)

    def check(self, answer: Any) -> None:
        option = self.option(answer)
        if option is None:
            legal = listed((quoted(option.value) for option in self.available), "or") or "nothing"
            reason = self.withheld.get(answer) if isinstance(answer, str) else None
            raise Illegal(reason or f"{self.label} can be {legal} here, not {quoted(answer)}. {self.rule}".strip())
        if option.unavailable:
            raise Illegal(f"{option.label}: {option.unavailable}.")

    def wanted(self) -> str:
        return f"Choose {listed((option.label for option in self.available), 'or')}. {self.rule}".strip()


@dataclass(slots=True)
class Picks(Choice):
    """Several options, as a list."""

    kind = "picks"
    least: int = 0
    most: int = 0
    repeats: bool = False
    listed_under: Sequence[str] = ()  # labels under which a pasted sheet may list these among other things

    def check(self, answer: Any) -> None:
        check_length(self.label, answer, self.least, self.most)
        for index, item in enumerate(answer):
            Choice.check(self, item)
            if not self.repeats and item in answer[:index]:
                raise Illegal(f"{self.label} names {quoted(item)} twice.")

    def wanted(self) -> str:
        return f"Choose {'' if self.least == self.most else 'at least '}{self.least}."


@dataclass(slots=True)
class Toggle(Field):
    kind = "toggle"
    figure: str = ""
    unavailable: str = ""

    def check(self, answer: Any) -> None:
        if not isinstance(answer, bool):
            raise Illegal(f"{self.label} must be true or false, not {quoted(answer)}.")
        if answer and self.unavailable:
            raise Illegal(f"{self.label}: {self.unavailable}.")


@dataclass(slots=True)
class Number(Field):
    kind = "number"
    low: int = 0
    high: int = 0
    unavailable: str = ""
    levels: Sequence[str] = ()  # what each value from 1 up unlocks
    placeholder: str = ""  # the number that an empty answer stands for

    def check(self, answer: Any) -> None:
        if self.unavailable:
            raise Illegal(f"{self.label}: {self.unavailable}.")
        if type(answer) is not int or not self.low <= answer <= self.high:
            span = f"from {figure(self.low)} to {figure(self.high)}"
            raise Illegal(f"{self.label} must be a whole number {span}, not {quoted(answer)}.")


@dataclass(slots=True)
class Halves(Number):
    """A whole number, or one that ends in a half."""

    halves: bool = True  # so that a page or a program can tell

    def check(self, answer: Any) -> None:
        if not (type(answer) is float and self.low < answer < self.high and answer % 1 == 0.5):
            try:
                Number.check(self, answer)
            except Illegal as problem:
                raise Illegal(problem.message.replace("a whole number", "a whole number or a half,", 1)) from None


@dataclass(slots=True)
class PerSeat(Number):
    """One number for everyone, or a list with one for each seat. Where the default is none, a seat may have none."""

    kind = "per_seat"
    seats: int = 2
    shared: Any = None  # on a page, the number for the seats that have none of their own

    def check(self, answer: Any) -> None:
        if isinstance(answer, list) and len(answer) != self.seats:
            raise Illegal(f"{self.label} must be one number, or one for each of the {self.seats} seats.")
        for number in answer if isinstance(answer, list) else [answer]:
            if number is not None or self.required or self.default is not None:
                Number.check(self, number)


@dataclass(slots=True)
class Text(Field):
    kind = "text"
    longest: int = 80
    placeholder: str = ""

    def check(self, answer: Any) -> None:
        if not isinstance(answer, str):
            raise Illegal(f"{self.label} must be text, not {quoted(answer)}.")
        if not answer.strip():
            raise Illegal(f"{self.label} is blank.")
        if len(answer) > self.longest:
            raise Illegal(f"{self.label} can be {self.longest} characters at most, and has {len(answer)}.")
        if found := UNPRINTABLE.search(answer) or SEAT_MARK.search(answer):
            raise Illegal(f"{self.label} cannot contain {quoted(found[0])}.")


@dataclass(slots=True)
class Texts(Text):
    kind = "texts"
    most: int = 0

    def check(self, answer: Any) -> None:
        check_length(self.label, answer, 0, self.most)
        for item in answer:
            Text.check(self, item)


@dataclass(slots=True)
class Note(Field):
    """Something to read, not to answer. The text is the label."""

    kind = "note"
    tone: Literal["plain", "warning", "error"] = "plain"


@dataclass(slots=True)
class Figures(Field):
    """Figures worked out from the answers, as (label, value)."""

    kind = "figures"
    figures: Sequence[tuple[str, str]] = ()


@dataclass(slots=True)
class Container(Field):
    fields: list[Field] = field(default_factory=list)


@dataclass(slots=True)
class Fold(Container):
    """Fields that stay out of sight until they are wanted. It has no key, and nests no answers."""

    kind = "fold"


@dataclass(slots=True)
class Allocation(Container):
    """Numbers that share a budget. It has no key, and nests no answers."""

    kind = "allocation"
    budget: int = 0
    exact: bool = False
    unit: str = "point"

    @property
    def left(self) -> int:
        return self.budget - sum(number.value for number in self.fields if type(number.value) is int)

    def check(self, answer: Any) -> None:
        if self.left < 0 or (self.exact and self.left):
            spent = counted(self.budget - self.left, self.unit)
            limit = f"{'exactly' if self.exact else 'at most'} {self.budget}"
            raise Illegal(f"{self.label} must add up to {limit}, and you have spent {spent}.")


@dataclass(slots=True)
class Group(Container):
    """An object of answers. One with a `switch` is either there or not."""

    kind = "group"
    switch: bool = False
    unavailable: str = ""

    def check(self, answer: Any) -> None:
        if self.unavailable:
            raise Illegal(f"{self.label}: {self.unavailable}.")
        if not isinstance(answer, dict):
            raise Illegal(f"{self.label} must be an object, not {quoted(answer)}.")


@dataclass(slots=True)
class Repeat(Container):
    """A list of groups. A `fixed` one always has `most` rows, and those left out are empty."""

    kind = "repeat"
    item: str = ""
    least: int = 0
    most: int = 0
    fixed: bool = False
    closed: str = ""  # why no row can be added

    def check(self, answer: Any) -> None:
        if self.closed:
            raise Illegal(f"{self.label}: {self.closed}.")
        check_length(self.label, answer, self.least, self.most)


def check_length(label: str, answer: object, least: int, most: int) -> None:
    if not isinstance(answer, list):
        raise Illegal(f"{label} must be a list, not {quoted(answer)}.")
    if not least <= len(answer) <= most:
        bound = "exactly" if least == most else "at least" if len(answer) < least else "at most"
        raise Illegal(f"{label}: {bound} {least if len(answer) < least else most}, not {len(answer)}.")


def walk(fields: Sequence[Field]) -> Iterator[Field]:
    """Every field, at any depth."""
    for each in fields:
        yield each
        if isinstance(each, Container):
            yield from walk(each.fields)

"""Reads things that a player names, each with details of its own: "Skills: Flare (fire, 2 charges), Riptide"."""

from collections.abc import Sequence
from typing import Any

import regex

from rulesets.errors import Illegal, quoted
from rulesets.forms.fields import Field, Halves, Number, Repeat, Toggle
from rulesets.forms.summary import worded
from rulesets.pasted.cursor import Cursor
from rulesets.pasted.draft import Draft
from rulesets.pasted.markup import Row
from rulesets.pasted.profile import has_profile_label, is_section, is_sentence
from rulesets.pasted.spelling import DIGITS, MINUS, NOTHING, any_of, half_number, squashed, whole_number
from rulesets.pasted.values import INTRODUCED
from rulesets.pasted.vocabulary import names_of, options_of
from rulesets.ruleset import Json

OUTSIDE_BRACKETS = r"\([^()]*+\)(*SKIP)(*FAIL)|[,;]"
NUMBER = rf"(?P<sign>[+{MINUS}-]?)(?P<number>{DIGITS})"


class Things:
    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        fields = draft.words.fields.values()
        self.lists = [each for each in fields if isinstance(each, Repeat) and each.path in draft.words.details]
        self.open: Repeat | None = None  # the one whose label is above
        self.label_is_item = False

    def gap(self) -> None:
        if self.open and self.open.path in self.draft.answers:
            self.open = None

    def takes(self, row: Row, *, is_own: bool) -> bool:
        """Reads the row, if it is a list's label or one of its items. One that `is_own` could be another entry."""
        line = Cursor(row.text)
        for repeat in [] if row.is_quoted else self.lists:
            label = any_of([*names_of(repeat), repeat.item])
            if found := line.take(rf"\W*+{label}(?P<one> \d++)?(?:\W*+$|{INTRODUCED}(?:{NOTHING})?)"):
                rest = line.typed[line.at :]
                for item in [rest] if found["one"] else regex.split(OUTSIDE_BRACKETS, rest):
                    self._read(repeat, item)
                self.open, self.label_is_item = None if rest else repeat, row.is_item
                return True
        if self.open and ((row.is_item and not self.label_is_item) or not (is_own or _is_about_else(row))):
            self._read(self.open, row.text)
            return True
        self.open = None
        return False

    def _read(self, repeat: Repeat, item: str) -> None:
        pieces = [piece.strip(" .") for piece in regex.split(r"[,;/|()\[\]](?<!\d,(?=\d))| \p{Pd} ", item)]
        name, _, first = regex.sub(r"(?i)^name:? ", "", pieces[0]).partition(":")
        if not name:
            return
        thing: Json = {"name": name.strip(' "“”')}
        details, shown = self.draft.words.details[repeat.path], []
        for piece in filter(None, [first.strip(), *pieces[1:]]):
            if found := _detail(piece, details, thing):
                field, value = found
                thing[field.key] = value
                shown.append(f"{field.label} {worded(field, value)}")
            elif regex.search(r"\p{N}", piece):
                raise Illegal(f"{repeat.label}: there is no place for {quoted(piece)} in {quoted(item.strip())}.")
            else:
                self.draft.leave_out(piece)
        self.draft.answers.setdefault(repeat.path, []).append(thing)
        self.draft.line.read.append(f"{repeat.item}: {', '.join([thing['name'], *shown])}")


def _is_about_else(row: Row) -> bool:
    return row.is_heading or has_profile_label(row.text) or is_section(row.text) or is_sentence(row.text)


def _detail(piece: str, details: Sequence[Field], given: Json) -> tuple[Field, Any] | None:
    """The first detail still open that these words answer. A bare number will do where only one is asked."""
    line, is_only_number = Cursor(piece), sum(isinstance(field, Number) for field in details) == 1
    for field in (each for each in details if each.key not in given):
        label = any_of(spelling for name in names_of(field) for spelling in (name, name.removesuffix("s")))
        if isinstance(field, Number):
            if found := line.sees(rf"(?:{label}[ :=]*+{NUMBER}|{NUMBER} ?(?:{label}){'?' * is_only_number})$"):
                number = (half_number if isinstance(field, Halves) else whole_number)(found["number"])
                return None if number is None else (field, -number if found["sign"] in ("-", MINUS) else number)
        elif isinstance(field, Toggle) and line.sees(rf"{label}$"):
            return field, True
        else:
            pattern, values = options_of(field)
            before = rf"(?:{label}[ :=]*+){'' if isinstance(field, Toggle) else '?'}"
            if found := line.sees(rf"{before}(?P<option>{pattern})(?: {label})?$"):
                return field, values[squashed(found["option"])]
    return None

"""The answers found so far, and the line that each came from."""

from typing import Any, NamedTuple

from rulesets.errors import Illegal, quoted
from rulesets.forms.fields import Choice, Field, Picks, Text, Texts
from rulesets.forms.summary import worded
from rulesets.pasted.markup import Row
from rulesets.pasted.result import Pasted, Reading, put
from rulesets.pasted.vocabulary import DESCRIPTION, Vocabulary, group_of, is_stat


class Name(NamedTuple):
    rank: int
    name: str
    typed: str
    line: Reading


class Draft:
    # What may give the name, from the least sure up. The first of the highest rank does.
    PLAYERS_NAME, PLAIN_TITLE, HEADING, LOOSE_LABEL, LABEL, FULL_LABEL = range(6)

    def __init__(self, words: Vocabulary) -> None:
        self.words = words
        self.pasted = Pasted()
        self.answers: dict[str, Any] = {}
        self.is_about_player = False  # under a heading such as "Player info"
        self._implied: dict[str, int] = {}
        self._names: list[Name] = []
        self._doubts: list[tuple[list[Field], Illegal]] = []

    @property
    def line(self) -> Reading:
        return self.pasted.lines[-1]

    def begin_line(self, row: Row) -> None:
        self.pasted.lines.append(Reading(row.text, left_out=list(row.struck)))

    def leave_out(self, text: str) -> None:
        self.line.left_out.append(text)

    def refuse_unless_given(self, fields: list[Field], problem: Illegal) -> None:
        """For "Weight: 60 kg" or "School: Hill High", which are profile lines if the sheet's own is elsewhere."""
        self._doubts.append((fields, problem))

    def offer_name(self, name: str, typed: str, rank: int) -> None:
        self._names.append(Name(self.PLAYERS_NAME if self.is_about_player else rank, name, typed, self.line))

    def figure(self, label: str, value: str) -> None:
        self.pasted.figures.append((label, value))
        self.line.read.append(f"{label}: {value} (not kept)")

    def answer(self, field: Field, value: Any) -> None:
        if field is DESCRIPTION:
            self.pasted.description = f"{self.pasted.description}\n\n{value}".strip()
            self.line.read.append(field.label)
            return
        if isinstance(field, Picks | Texts):
            self.answers.setdefault(field.path, []).append(value)
        elif field.path in self.answers:
            raise Illegal(f"{field.label} is given twice: {quoted(self.answers[field.path])} and {quoted(value)}.")
        else:
            self.answers[field.path] = value
        group = self.words.fields.get(group_of(field))
        self.line.read.append(f"{f'{group.label}, ' if group else ''}{field.label}: {worded(field, value)}")

    def imply_level(self, caption: Text) -> None:
        """To list the move whose key is "power 3" is to have Power 3 at least."""
        stat, _, level = caption.key.rpartition(" ")
        for field in [each for each in self.words.named(stat) if is_stat(each) and level.isdecimal()][:1]:
            self._implied[field.path] = max(int(level), self._implied.get(field.path, 0))
            self.line.read.append(f"{field.label}: {level} at least")

    def finish(self) -> Pasted:
        for path, level in self._implied.items():
            if (stated := self.answers.setdefault(path, level)) < level:
                label = self.words.fields[path].label
                raise Illegal(f"{label} is given as {stated}, but a move of {label} {level} is listed too.")
        for fields, problem in self._doubts:
            if not any(field.path in self.answers for field in fields):
                raise problem
        if not self.answers:
            stats = [field.label for field in self.words.fields.values() if field.required and is_stat(field)]
            wanted = f" It should give {', '.join(reversed(stats))}." if stats else ""
            raise Illegal(f"Nothing there reads as a sheet for {self.words.ruleset_name}.{wanted}")
        for path, value in self.answers.items():
            field = self.words.fields[path]
            if not (value == 0 and isinstance(field, Choice) and not field.required and not field.option(0)):
                put(self.pasted.sheet, path, value)
        self._choose_name()
        return self.pasted

    def _choose_name(self) -> None:
        best = max(self._names, key=lambda each: each.rank, default=None)
        self.pasted.name = best.name if best and best.rank > self.PLAYERS_NAME else ""
        for each in self._names:
            if each.name == self.pasted.name:
                each.line.read.insert(0, f"Name: {each.name}")
            else:
                each.line.left_out.append(each.typed)

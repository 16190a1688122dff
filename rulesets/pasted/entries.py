"""Reads a line from left to right, one entry at a time. Words may be left out, but a number never is."""

import regex

from rulesets.errors import Illegal, quoted
from rulesets.forms.fields import Choice, Field, Group, Halves, Number, Picks, Repeat, Text, Texts, Toggle
from rulesets.pasted.cursor import Cursor, Match
from rulesets.pasted.draft import Draft
from rulesets.pasted.lists import OpenList
from rulesets.pasted.markup import Row
from rulesets.pasted.profile import MEASURE, PROFILE_LABEL, is_remark, is_sentence
from rulesets.pasted.spelling import (
    DIGITS,
    LEVEL,
    MINUS,
    NOTHING,
    UNIT,
    WORD_NUMBER,
    compiled,
    half_number,
    squashed,
    whole_number,
)
from rulesets.pasted.values import HINT, INTRODUCED, Values
from rulesets.pasted.vocabulary import DESCRIPTION, THEN_NUMBER, THEN_STAT, can_be_negative, group_of, is_stat

SEPARATOR = rf"(?:[^\w\p{{No}})\]+{MINUS}-]|[_\p{{M}}\p{{Cf}}]|[+{MINUS}-](?!\d)|(?:and|with)\b)++"
FIGURE = rf"(?:[+{MINUS}-]?d?{DIGITS}%?(?:(?: ?[/+] ?|-| of )\d++)*+)"
WORD = r"[^\W\d\p{No}](?:[^\W\d\p{No}]|['-](?=\p{L}))*+"
TOO_HIGH_FOR_A_STAT = r"(?:[4-9]\d|[1-9]\d\d)(?!\d)"  # under a label that a profile has too: "Weight: 135"
ENDS_ITEM = r"(?! ?\w)"


class Entries:
    def __init__(self, draft: Draft) -> None:
        self.draft, self.words = draft, draft.words
        self.group = ""  # the path of the group that a heading has opened
        self.list: OpenList | None = None
        self._begin(Row(""))

    def gap(self) -> None:
        """An empty line ends what a heading began, once something has come under it."""
        if not self.opened:
            self.group = ""
            self._pause_list()

    def continue_list(self, row: Row, *, is_own: bool) -> bool:
        """Whether the row held values for the label above it."""
        label = self.values.label
        self._begin(row)
        self.values.label = label
        if self.list and self.list.takes(row, self.values, is_own=is_own):
            self._read_on()
            return True
        if not is_own and row.text.endswith(".") and is_remark(row.text):
            self._pause_list()  # it may explain the item above
        else:
            self.list = None
        return False

    def read(self, row: Row) -> None:
        self._begin(row)
        self._read_on()

    def _begin(self, row: Row) -> None:
        self.row, self.line = row, Cursor(row.text)
        self.values = Values(self.line, self.draft)
        self.opened = False  # whether the line ended on a heading, which then holds for the lines below
        self.in_brackets = self.after_remark = False

    def _pause_list(self) -> None:
        if self.list:
            self.list.is_paused = True

    def _read_on(self) -> None:
        line, outer = self.line, self.group
        while not line.done:
            if line.take(r"[)\]]"):
                self.group = outer if self.in_brackets else self.group
            elif not line.take(SEPARATOR) and not self._entry():
                self._leave_out()
        if self.group and not self.opened:
            self.group = outer if self.group == outer else ""

    def _entry(self) -> bool:
        start, self.opened = self.line.at, False
        for attempt in (self._number_first, self._label_first, self._option_first):
            if attempt():
                return True
            self.line.at = start
        return False

    def _number_first(self) -> bool:
        line, words = self.line, self.words
        number = rf"(?P<sign>[+{MINUS}-])?(?P<number>{DIGITS})|(?<={LEVEL})(?P<number>{WORD_NUMBER})"
        if found := line.take(rf"(?:{LEVEL})?(?:{number}){THEN_STAT}(?P<label>{words.stat})"):
            field = next(filter(is_stat, words.named(found["label"], self.group)))
            is_bullet = found.start() == 0 and found["sign"] == "-" and not can_be_negative(field)
            self._stat(field, found, negative=found["sign"] in ("-", MINUS) and not is_bullet)
        elif found := line.take(rf"(?P<value>{FIGURE}) ?(?P<label>{words.figure})(?! ?[:=]| \d++(?! ?\p{{L}}))"):
            self._figure(found["label"], line.as_typed(found, "value"))
        return bool(found)

    def _label_first(self) -> bool:
        line, words = self.line, self.words
        start = line.at
        if not (label := line.take(words.label)):
            return bool(line.take(rf"{words.heading}(?! (?!{words.label}|{words.heading})\p{{L}})"))
        self.values.label = label[0]
        fields = words.named(label[0], self.group)
        stats = list(filter(is_stat, fields))
        self._pass_hint(fields)
        after = line.at
        is_profile_label = bool(compiled(PROFILE_LABEL).fullmatch(label[0]))
        worded = (
            rf"|{TOO_HIGH_FOR_A_STAT}|\d++ (?!{words.label}|and\b|points?\b|dice\b|levels?\b)\p{{L}}"
            if is_profile_label and not any(isinstance(each, Number) and each.high >= 100 for each in stats)
            else ""
        )
        is_measured = stats and line.sees(rf"\W*+(?:{MEASURE}{worded})")
        for field in [] if is_measured else fields:
            if self._value(field) if is_stat(field) else self._other_value(field):
                return True
            line.at = after
        if squashed(label[0]) in words.figures and (value := line.take(rf"{THEN_NUMBER}({FIGURE})")):
            remark = line.take(rf" [{MINUS}-] {words.figure}(?! ?[:=\d]| \d)| ?\((?!{words.label}\W*+\d)[^()]*+\)")
            self._figure(label[0], line.typed[value.start(1) : (remark or value).end()])
            return True
        if regex.fullmatch(words.heading, label[0]) and not line.sees(rf" (?!{words.label}|{words.heading})\p{{L}}"):
            self.group, self.list = "", None
            return True
        could_be_profile = is_profile_label or label[0] in words.short_forms
        if stats and line.sees(ENDS_ITEM) and (stats[0].required or not could_be_profile):
            wrong = "is a measurement" if is_measured else "has no number"
            self.draft.refuse_unless_given(stats, Illegal(f"{stats[0].label} {wrong} in {line.quote()}."))
        line.at = start
        return False

    def _pass_hint(self, fields: list[Field]) -> None:
        """For "Strength (STR): 8", "Attack (1 to 6): 3" and "Powers (pick two):"."""
        line, words = self.line, self.words
        if any(map(is_stat, fields)):
            line.take(rf" ?\({words.stat}\)|{HINT}(?= ?[:=] ?[+{MINUS}-]?\d++(?! \p{{L}}))")
        elif fields and isinstance(fields[0], Picks) and line.sees(rf"{HINT}:"):
            line.take(HINT)
        elif not line.sees(rf" ?\([^()]*?(?:{words.entry}|{words.option})"):
            line.take(rf"{HINT}(?= ?:)" if fields and type(fields[0]) is Text else rf"{HINT}(?= ?:|$)")

    def _value(self, field: Field) -> bool:
        line = self.line
        if not field.required and line.take(rf"{INTRODUCED}?{NOTHING}| ?:$"):
            return True
        spaced_sign = r"|(?<=[:=] ?)(?P<sign>-) (?=\d)" if can_be_negative(field) else ""
        number = rf"(?P<number>{DIGITS})|(?P<number>{WORD_NUMBER})(?={ENDS_ITEM}| (?:and\b|{self.words.label}))"
        before = rf"(?:[ :=]*+(?<!\w)(?:(?!){spaced_sign})|{THEN_NUMBER}(?:(?P<sign>[+{MINUS}-]) ?)?)"
        if not (found := line.take(rf"{before}(?:{number})")):
            return False
        is_hyphen = found["sign"] == "-" and line.text[found.start("sign") - 1].isalpha() and not can_be_negative(field)
        self._stat(field, found, negative=found["sign"] in ("-", MINUS) and not is_hyphen)
        return True

    def _stat(self, field: Field, found: Match, *, negative: bool) -> None:
        line = self.line
        number = (half_number if isinstance(field, Halves) else whole_number)(found["number"])
        if number is None:
            wanted = "a whole number or a half" if isinstance(field, Halves) else "a whole number"
            raise Illegal(f"{field.label} must be {wanted}, not {quoted(line.as_typed(found, 'number'))}.")
        line.take(UNIT)
        if regex.search(r"[(\[][^)\]]*+$", found[0]):  # "Power (3)" closes no group
            line.take(r"[)\]]")
        if not field.required and line.sees(rf" (?!and\b|with\b|{self.words.label}|{LEVEL})\p{{L}}"):
            raise self._cannot_place(found.start("number"))  # "her other 2 arms"
        number = -number if negative else number
        if not self._listed_move(field, number):
            if group_of(field) != self.group:
                self.group = ""
            self.draft.answer(field, number)
            self._parts_of(field)

    def _listed_move(self, field: Field, level: float) -> bool:
        """For "Power 3: Anvil Drop", which names one move, and leaves room for a higher level."""
        caption = self.words.caption(f"{field.key} {level}", self.group)
        if not caption or isinstance(field, Choice) or not self.values.caption(caption):
            return False
        if group_of(caption) != self.group:
            self.draft.imply_level(caption)
        return True

    def _parts_of(self, field: Field) -> None:
        """For "Unique 3: Last Word (Power 3, Precision 2)", where a group has the same key as the number."""
        if caption := self.words.caption(field.key):
            self.values.caption(caption)
        groups = [each for each in self.words.named(field.key) if isinstance(each, Group)]
        if groups and (opening := self.line.sees(r" ?([:=(\[])")):
            self._open(groups[0], in_brackets=opening[1] in "([")

    def _open(self, group: Group, *, in_brackets: bool) -> None:
        self.group, self.list, self.in_brackets = group.path, None, in_brackets
        self.opened = bool(self.line.take(r"\W*+$"))

    def _open_list(self, field: Field, *, is_paused: bool) -> None:
        self.list = OpenList(field, self.row.is_item, self.values.is_mixed(field), is_paused)

    def _other_value(self, field: Field) -> bool:
        line = self.line
        if not isinstance(field, Toggle) and line.take(rf"{INTRODUCED}?{NOTHING}"):
            return True
        if isinstance(field, Group):
            if not line.sees(rf"{ENDS_ITEM}| {self.words.entry}"):
                return False
            if caption := self.words.caption(field.key):
                self.values.caption(caption)
            self._open(field, in_brackets=bool(line.sees(r" ?\(")))
            return True
        if isinstance(field, Repeat):
            if line.sees(rf"{INTRODUCED}|$"):
                raise Illegal(f"{field.label} cannot be read from text. Add them in the builder, or load a JSON file.")
            return False
        if line.sees(r"\)"):
            raise Illegal(f"{line.quote()} is unclear. Give “{field.label}:” a line of its own.")
        if not isinstance(field, Toggle) and line.take(r"[^\w\p{So}]*+$"):
            self.group, self.opened = "", True
            self._open_list(field, is_paused=bool(self.row.struck))
            return True
        if isinstance(field, Picks | Texts) and line.text.endswith(","):
            self._open_list(field, is_paused=False)
        elif isinstance(field, Picks) or field is DESCRIPTION:
            self._open_list(field, is_paused=field is not DESCRIPTION)
        if isinstance(field, Text):
            return self.values.text(field, implying=group_of(field) != self.group)
        return self.values.options(field)

    def _option_first(self) -> bool:
        """For an option with no label before it, such as the last two in "Psychic (anger, fear)"."""
        if self.after_remark:
            return False
        is_aside = self.line.sees(r"(?<=\([^()]*|\w[:.] | - )")  # "Strength 8 (training)" buys no perk
        return any(self.values.lone_option(field) for field in self.words.choices if field.required or not is_aside)

    def _figure(self, name: str, value: str) -> None:
        self.draft.figure(self.words.figures[squashed(name)], value)

    def _leave_out(self) -> None:
        """Passes over a remark, or a label that is not the sheet's and its value."""
        line, start = self.line, self.line.at
        if not line.take(r"(?<=\()[^()]*?\p{L}{2}[^()]*+(?=\))"):
            if not line.sees(WORD):
                raise self._cannot_place(start)
            if stat := line.sees(rf"(?!{PROFILE_LABEL}){WORD} ?([+{MINUS}-]?{DIGITS})(?! ?\p{{L}})"):
                raise self._cannot_place(stat.start(1))
            while line.take(r"\w++\W*?(?=[+\N{MINUS SIGN}-]?\w|$)") and not line.done and not self._resumes(start):
                continue
            line.at = line.at if line.at > start else len(line.text)
        self.draft.leave_out(line.typed[start : line.at].rstrip(" ,;|/"))
        self.after_remark = True

    def _resumes(self, start: int) -> bool:
        """Whether an entry begins here, after the remark that began at `start`."""
        line, words = self.line, self.words
        is_stat_here = line.sees(rf"(?!{words.number_then_stat}[ :=]*+\d){words.whole_stat}")
        if line.sees(r"(?<=[,;|/•·.!] ?| - )"):
            is_prose = is_sentence(line.typed[start : line.at].rpartition(":")[2])
            if line.sees(rf"{words.label} ?[:=]") or (is_stat_here and not is_prose):
                return True
        name = is_stat_here and compiled(words.stat).search(is_stat_here[0])
        fields = words.named(name[0]) if name else []
        return any(field.required and is_stat(field) and field.path not in self.draft.answers for field in fields)

    def _cannot_place(self, at: int) -> Illegal:
        self.line.at = at
        number = self.line.sees(rf"[+{MINUS}-]?{DIGITS}|\S++")
        return Illegal(
            f"There is no place for the {quoted(self.line.as_typed(number) if number else '')} in {self.line.quote()}. "
            f"Check the name beside it, or take it out."
        )

"""Reads what follows a label when it is not a number: options, lists and players' own words."""

import regex

from rulesets.errors import Illegal, quoted
from rulesets.forms.fields import Choice, Field, Picks, Text, Texts
from rulesets.pasted.cursor import Cursor
from rulesets.pasted.draft import Draft
from rulesets.pasted.profile import ANY_LABEL, COURTESY, PROFILE_LABEL, is_sentence
from rulesets.pasted.spelling import DIGITS, MINUS, NOTHING, WORD_NUMBER, any_of, folded, squashed, whole_number
from rulesets.pasted.vocabulary import DESCRIPTION, NAME, group_of, names_of, options_of
from rulesets.words import listed

INTRODUCED = r"(?: ?[:=|→]++-? ?| - | (?=none\b))"
BETWEEN_ITEMS = r"(?:[ ,;/|+&•·.→>\"\[\]-]|and\b)*+"
COUNT = rf"(?P<count>{DIGITS}|(?![ivx]){WORD_NUMBER})"
SHORT_ITEM = r"(?: [\w']++){1,2}(?: ?[,;/|]|$)"
HINT = r" ?\([^()]*+\)"  # a template's own advice, as in "Powers (pick two):"
MOST_COPIES = 99
OTHER_LABEL = rf"(?: ?[;|•·] ?| / |\. ){ANY_LABEL}|[ ,]++{PROFILE_LABEL} ?:|[.!] {COURTESY}"


class Values:
    def __init__(self, line: Cursor, draft: Draft) -> None:
        self.line, self.draft, self.words = line, draft, draft.words
        self.next_entry = rf"(?:[ ,;/|.•·(\[-]{{1,9}}?{self.words.entry}|{OTHER_LABEL})"
        self.after_label = rf"(?:- |{self.words.option}|{NOTHING})"
        self.label = ""  # the label that was last read, folded

    def sees_option(self, field: Field) -> bool:
        """Whether an option is next, and is not just the first word of something else."""
        option = rf"(?:{COUNT} ?x? ?|an? |the )?{options_of(field)[0]}(?: {any_of(names_of(field))})?"
        is_option = self.line.sees(rf"{option}(?= ?x ?\d| and\b|(?![ '-]?\p{{L}}))")
        return bool(is_option) and not is_sentence(self.line.typed[self.line.at :])

    def text(self, field: Text, *, implying: bool) -> bool:
        if group_of(field):
            if (found := self.caption(field)) and implying:
                self.draft.imply_level(field)
            return found
        if found := bool(self.line.take(rf"{INTRODUCED}|(?={SHORT_ITEM})" if isinstance(field, Texts) else INTRODUCED)):
            self.own_words(field)
        return found

    def caption(self, field: Text, ends: str = "[;|]") -> bool:
        """A player's own name for the thing just read: in quotes, in brackets, or after a colon or a dash."""
        line, start = self.line, self.line.at
        cost = rf"(?:{INTRODUCED}|, | ?\(){self.words.cost}\)?"
        priced = bool(line.take(cost))
        if found := line.take(rf'(?:{INTRODUCED}| )?(?:\("([^"]++)"\)|"([^"]++)")'):
            name = line.as_typed(found, 1 if found[1] else 2)
        elif found := line.take(rf" ?\((?!{self.words.entry}|{self.words.label}\))([^()\d]++)\)"):
            name = line.as_typed(found, 1)
        elif line.take(rf"(?! \|){INTRODUCED}(?!{self.words.entry}|{self.words.label}{BETWEEN_ITEMS}(?:$|,))"):
            name = line.take_until(rf"{self.next_entry}|{cost}|{ends}|: ?(?={self.words.entry})").rstrip(",")
        else:
            return priced
        is_quoted = found and '"' in found[0]
        is_aside = not is_quoted and name[:1].islower() and not line.typed.islower()  # "Power 3 (still learning)"
        if not name or is_aside or (not found and regex.search(r"\p{N}", name)):
            line.at = start
            return False
        self.draft.answer(field, name)
        line.take(cost)
        return True

    def options(self, field: Field) -> bool:
        line = self.line
        # With no colon, "Power is all she wants" is a sentence.
        pattern, _ = options_of(field)
        unintroduced = rf"(?= ?\(?(?:{COUNT} ?x? ?)?{pattern}|{SHORT_ITEM})(?: ?\()?"
        if found := bool(line.take(rf"{INTRODUCED}|(?: of| is)?{unintroduced}")):
            self.each_option(field, is_mixed=self.is_mixed(field))
        return found

    def is_mixed(self, field: Field) -> bool:
        """Whether the label is one, such as "Equipment", under which other things are listed too."""
        return isinstance(field, Picks) and any(
            self.label.rstrip("s") == folded(each).rstrip("s") for each in field.listed_under
        )

    def lone_option(self, field: Choice) -> bool:
        """An option that stands by itself, or just before its label, as in "Time school"."""
        pattern, _ = options_of(field)
        label = rf"(?: {any_of(names_of(field))})?"
        if not self.line.sees(rf"(?:{COUNT} ?x? ?)?{pattern}{label}(?= ?x ?\d| and\b|(?! ?[\w:]))"):
            return False
        return self._option(field) and bool(self.line.take(label))

    def each_option(self, field: Field, *, is_mixed: bool) -> None:
        line, any_read = self.line, False
        pattern, _ = options_of(field)
        while not line.sees(OTHER_LABEL) and line.take(BETWEEN_ITEMS) and not line.done and not line.sees(r"[()]"):
            if (not is_mixed or self.sees_option(field)) and self._option(field):
                any_read = True
                line.take(rf" {any_of(names_of(field))}(?! ?[\w:=])")  # "School: Time magic"
                if not isinstance(field, Picks):
                    break
                self._leave_out_explanation(pattern)
            elif line.sees(self.words.entry) or (any_read and line.sees(rf"{self.words.label} {self.after_label}")):
                break
            elif is_mixed or (any_read and line.sees(r"(?<=\. )")):
                self.draft.leave_out(line.take_until(rf"[,;]|{self.next_entry}" if is_mixed else self.next_entry))
            elif field.required and not isinstance(field, Picks):
                start = line.at
                self.draft.refuse_unless_given([field], self._unknown(field))
                line.take_until(self.next_entry)
                self.draft.leave_out(line.typed[start : line.at])
                break
            else:
                raise self._unknown(field)

    def _leave_out_explanation(self, option: str) -> None:
        line, words = self.line, self.words
        if aside := line.take(rf" ?\((?!{words.label}\)|[^()]*?{words.entry})([^()]*\p{{L}}[^()]*+)\)"):
            self.draft.leave_out(line.as_typed(aside, 1))
        if line.take(rf"(?::| -) (?!{option}(?! ?\p{{L}})|{words.entry})"):
            self.draft.leave_out(line.take_until(rf"[,;] {option}(?::| -) |[;|.] {words.label} ?:"))

    def _option(self, field: Field) -> bool:
        line = self.line
        pattern, values = options_of(field)
        found = line.take(rf"(?:{COUNT} ?x? ?|an? |the )?(?P<option>{pattern})")
        if not found:
            return False
        times = found if found["count"] else line.take(rf" ?\(x? ?{COUNT} ?x?\)| ?[x*] ?{COUNT}")
        count = whole_number(times["count"]) if times else 1
        if count is None or count > MOST_COPIES:
            raise Illegal(f"{field.label}: {line.quote()} is not a number that anyone can have.")
        if isinstance(field, Picks) and line.take(rf"(?::| -) {NOTHING}"):  # "Tendrils: no"
            self.draft.leave_out(line.typed[found.start() : line.at])
            return True
        value = values[squashed(found["option"])]
        caption = self.words.caption(found["option"])
        named = caption and not line.sees(rf" - {pattern}") and self.caption(caption, ends="[,;/|]")
        if not (named and value in self.draft.answers.get(field.path, [])):
            for _ in range(count):
                self.draft.answer(field, value)
        return True

    def own_words(self, field: Text, *, is_item: bool = False) -> None:
        line = self.line
        explanation = r"|: (?!\W?\d)| - (?=\p{L})" if is_item and isinstance(field, Texts) else ""
        text = line.take_until("$" if field is DESCRIPTION else self.next_entry + explanation)
        if explanation and line.take(r": | - "):
            self.draft.leave_out(line.take_until("$"))
        if field is NAME:
            rank = (
                Draft.LABEL if self.label == "name" else Draft.FULL_LABEL if "name" in self.label else Draft.LOOSE_LABEL
            )
            self.draft.offer_name(_unquoted(text.rstrip(" ,;|")), text, rank)
            return
        if not isinstance(field, Texts):
            self.draft.answer(field, _unquoted(text.rstrip(" ,;|")))
            return
        between = r"[;；]" if ";" in folded(text) else r"[,，、|•·](?: and )?| / "
        for item in regex.split(
            rf'["“][^"”]*+["”](*SKIP)(*FAIL)|\([^()]*+\)(*SKIP)(*FAIL)|{between}', text.rstrip(".")
        ):
            if regex.search(rf"(?<!\w)[+{MINUS}-]\d|: ?\d|[ (]\d\)? *+$", folded(item)):
                raise Illegal(f"{field.label} carry no numbers, so {quoted(item.strip())} cannot be one.")
            if regex.fullmatch(rf"{HINT} *+", item):
                self.draft.leave_out(item.strip())
            elif item.strip():
                self.draft.answer(field, _unquoted(item.strip()))

    def _unknown(self, field: Field) -> Illegal:
        item = self.line.take_until(rf"[,;/|(]|\.(?: |$)| and |{self.next_entry}")
        labels = [option.label for option in field.options] if isinstance(field, Choice) else ["yes", "no"]
        return Illegal(f"{field.label}: {quoted(item)} is unknown. It can be {listed(labels, 'or')}.")


def _unquoted(text: str) -> str:
    return text[1:-1] if regex.fullmatch(r'"[^"]++"', folded(text)) else text

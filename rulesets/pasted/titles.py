"""Tells a fighter's name from the first of their stats."""

import regex

from rulesets.pasted.cursor import Cursor
from rulesets.pasted.markup import Row
from rulesets.pasted.profile import has_profile_label, is_remark, is_section
from rulesets.pasted.spelling import MINUS, compiled, folded
from rulesets.pasted.vocabulary import Vocabulary

ORNAMENT = r"[\s=~#*|:,.\p{Pd}\p{Sm}★☆✦✧◆◇─-╿♥♡❖【】]"
INTRODUCTION = r"(?:(?:this is|meet|introducing|my name is|i am|i'm) )"


def split_title(text: str, words: Vocabulary) -> tuple[str, str]:
    """The first line of entries, as any title before them and the rest."""
    line = Cursor(text)
    if line.sees(rf"(?:{words.heading} ?)++: (?!.*{words.entry})\D++$"):
        return text, ""
    if line.sees(rf"\W*+(?:{words.entry}|{words.label}(?! ?\w))") or has_profile_label(text):
        return "", text
    if before_colon := line.sees(rf"((?:(?!{words.stat}\W*+\d)[^:,;|/]){{1,80}}+): ?(?={words.entry})"):
        return line.as_typed(before_colon, 1), text[before_colon.end() :]
    # In "Fighter 7 - Attack 3", the 7 is the title's if every stat has a number after it.
    after, before = (
        len(compiled(each).findall(line.text)) for each in (words.stat_then_number, words.number_then_stat)
    )
    title = line.take_until(
        rf"(?<![\w+{MINUS}-])" + (words.stat_then_number if after >= max(before, 1) else words.entry)
    )
    is_title = not line.done and regex.fullmatch(r"[^\d:]*\p{L}[^\d:]*+(?:\d++[ |(\[\p{Pd}]*+)?", title)
    return (title.rstrip("(["), text[line.at :]) if is_title else ("", text)


def name_in(row: Row, words: Vocabulary) -> str:
    """Ash, for "== Ash's stats ==" and for "Character sheet: Ash". A heading, a label or a remark has none."""
    headings = rf"{words.heading}(?: {words.heading})?"
    found = compiled(
        rf"{ORNAMENT}*+(?:(?:my )?{headings}(?: for | of |{ORNAMENT}*?[:-]{ORNAMENT}*+|(?={ORNAMENT}*+$))"
        rf"|{INTRODUCTION})?(.*?)(?:(?:'s|'|{ORNAMENT}{{1,3}})? {headings}|'s| has)?(?:(?!(?<=\w)\.$){ORNAMENT})*+"
    ).fullmatch(folded(row.text))
    name = row.text[found.start(1) : found.end(1)] if found else row.text
    is_labelled = regex.search(r"\w ?[:=|]|[,;]\d", name) and (not row.is_heading or regex.search(r": ?\d", name))
    is_no_name = (
        is_section(name) or has_profile_label(name) or Cursor(name).sees(rf"{words.stat}$|(?:level|lvl?)\W*+\d")
    )
    return "" if is_labelled or is_no_name or name.isdecimal() or is_remark(name) else name

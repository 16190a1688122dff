"""Tells the lines that are the sheet's from the profile lines, remarks and quotations around them."""

from collections.abc import Iterator
from difflib import get_close_matches

from rulesets.errors import Illegal, quoted
from rulesets.pasted.cursor import Cursor
from rulesets.pasted.markup import Row
from rulesets.pasted.profile import ANY_LABEL, NOT_TAKEN, has_profile_label, is_sentence
from rulesets.pasted.spelling import LEVEL, NOTHING, any_of, compiled, folded
from rulesets.pasted.values import HINT, INTRODUCED, SHORT_ITEM
from rulesets.pasted.vocabulary import Vocabulary, is_stat, options_of

ORNAMENTS = r"[\W_]*?"


def without_quotations(rows: list[Row], words: Vocabulary) -> list[Row]:
    """What is quoted is someone else's, unless the stats are only there."""
    if any(not row.is_quoted and _is_own(row.text, words) and _stats_in(row.text, words) for row in rows):
        return rows
    return [row.but(is_quoted=False) for row in rows]


def without_plans(rows: list[Row], words: Vocabulary) -> list[Row]:
    """What is listed under "Planned:" or "Wishlist:" is passed over as a quotation is."""
    marked, is_plan = [], False
    for row in rows:
        is_heading = row.ends_on_label and not row.is_item and (row.is_heading or row.text.endswith(":"))
        if is_heading or not row.text or _stats_in(row.text, words):
            is_plan = is_heading and bool(compiled(NOT_TAKEN).search(folded(row.text)))
            marked.append(row)
        else:
            marked.append(row.but(is_quoted=row.is_quoted or is_plan))
    return marked


def own_rows(rows: list[Row], words: Vocabulary) -> set[int]:
    """The rows to read. One that opens with other words is read only for stats that the sheet needs and lacks."""
    own, others = set(), []
    under_profile_label = False
    for index, row in enumerate(rows):
        if row.text and not row.is_item:
            under_profile_label = has_profile_label(row.text) and row.ends_on_label
        is_profile_item = under_profile_label and ":" not in row.text and not _stats_in(row.text, words)
        if row.text and not row.is_quoted and not is_profile_item and _is_own(row.text, words):
            own.add(index)
        elif not row.is_quoted:
            others.append(index)
    own -= set(_outranked({index: rows[index].text for index in own}, words))
    given = {path for index in own for path in _stats_in(rows[index].text, words)}
    offers = {index: _stats_in(rows[index].text, words) for index in others}
    for index in sorted(others, key=lambda each: -len(offers[each])):
        text, stats = rows[index].text, offers[index]
        follows_title = not has_profile_label(text) and Cursor(text).sees(rf"[^:]*?(?::| -) {words.whole_stat}")
        if stats and not stats & given and (len(stats) > 1 or follows_title):
            own.add(index)
            given |= stats
    return own


def refuse_misspelt_stat(text: str, words: Vocabulary) -> None:
    """A stat that the sheet can do without would not be missed, so "Powr 3" is not just left out."""
    if found := Cursor(text).sees(rf"\W*+(\p{{L}}++)[ :=]*+(?:{LEVEL})?\d\W*+$"):
        optional = (field for field in words.fields.values() if is_stat(field) and not field.required)
        labels = {folded(field.label): field.label for field in optional if folded(field.label)[0] == found[1][0]}
        for close in get_close_matches(found[1], labels.keys() - {found[1]}, n=1, cutoff=0.8):
            raise Illegal(f"{quoted(text)} is unknown. Write {labels[close]} if you mean that, or take it out.")


def _outranked(lines: dict[int, str], words: Vocabulary) -> Iterator[int]:
    """Beside "School: Time", "Element: Fire" is a profile line, though by itself it would give the school."""
    for field in (each for each in words.choices if each.required):
        answer = rf" ?: ?{options_of(field)[0]}\W*+$"
        by_label, by_alias = (
            [index for index, text in lines.items() if Cursor(text).sees(rf"\W*+{any_of(names)}{answer}")]
            for names in ((field.key, field.label), field.aliases)
        )
        if by_label:
            yield from set(by_alias) - set(by_label)


def _is_own(text: str, words: Vocabulary) -> bool:
    line = Cursor(text)
    if line.sees(rf"{ORNAMENTS}(?:{words.label}|{words.heading})(?: ?\([^()]*+\))?[\])»\"]? ?[:=|→]"):
        return True
    if beside := line.sees(rf"\W*+{ANY_LABEL}(.*?)[|;/•·,] ?{words.label} ?[:=]"):  # "Age: 27 | School: Time"
        return not is_sentence(line.as_typed(beside, 1)) and '"' not in beside[1]
    if is_sentence(text) or line.sees(rf"\W*+{words.stat}[^\w:]*+$"):
        return False
    line.take(rf"(?:\W*+{words.heading})++(?=\W*+(?:$|{words.entry}))")
    starts = (
        r"\W*+$",
        words.whole_stat,
        rf"{words.stat}(?:[ .]*+[^\p{{L}} .,]|, ?{words.entry}| {NOTHING})(?!\d*+ \p{{L}})",
        rf"{words.figure}\W*+d?\d|\d++ ?{words.figure}(?! ?\p{{L}})",
        rf"(?!{words.stat}){words.label}(?:{HINT})?"
        rf"(?:[^\w.!?]*+$|{INTRODUCED}| ?[(\"]|,{words.option}|{SHORT_ITEM}| {words.entry})",
        rf"{words.label}(?: of)? (?:\d++ ?x? ?)?{words.option}(?! (?!and\b|x ?\d|{words.label})\p{{L}})",
        rf"{words.option} {words.label}(?! ?[\w:])",
    )
    return any(line.sees(rf"{ORNAMENTS}(?:{start})") for start in starts)


def _stats_in(text: str, words: Vocabulary) -> set[str]:
    """The paths of the required stats that have a number here."""
    named = (compiled(words.stat).search(found[0]) for found in compiled(words.whole_stat).finditer(folded(text)))
    return {field.path for name in named if name for field in words.named(name[0]) if field.required and is_stat(field)}

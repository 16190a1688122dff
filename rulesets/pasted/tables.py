"""Puts each value beside its label, where a sheet has them apart."""

import regex

from rulesets.errors import Illegal, quoted
from rulesets.pasted.markup import Row
from rulesets.pasted.spelling import DIGITS, MINUS, UNIT, folded
from rulesets.pasted.vocabulary import Vocabulary

NUMBER = rf"[+{MINUS}-]?{DIGITS}"
BETWEEN_CELLS = (r"[|│]", ";", ",", "/", " ")


def untabled(rows: list[Row], words: Vocabulary) -> list[Row]:
    waiting = [each for row in rows for each in _split_at_colon(row, words)][::-1]
    done: list[Row] = []
    while waiting:
        row = waiting.pop()
        below = next((each for each in reversed(waiting) if each.text), None)
        if below and (pairs := _paired(row.text, below.text, words)):
            while (passed := waiting.pop()) is not below:
                done += [passed] if passed.struck else []
            done += [Row(pair, is_quoted=row.is_quoted) for pair in pairs]
            done[-1].struck = row.struck + below.struck
        elif not regex.fullmatch(rf"(?:\W*+{words.heading}){{2,}}\W*+", folded(row.text)):  # "Stat | Value"
            done.append(_without_commas(row, words))
    return done


def _split_at_colon(row: Row, words: Vocabulary) -> list[Row]:
    """For "STR/VIT/AGI: 8/8/5"."""
    found = regex.fullmatch(rf"((?:{words.stat}[ /,|]*+){{2,}})[:=] ?((?:{NUMBER}[ /,|]*+){{2,}})", folded(row.text))
    return [row.but(text=found[1].strip()), Row(found[2])] if found else [row]


def _without_commas(row: Row, words: Vocabulary) -> Row:
    """For a spreadsheet's "Attack,3" or "3,Attack". Anywhere else, a comma ends an entry."""
    cells = [cell for cell in _cells(row.text, "[,;]") if cell]
    if len(cells) < 2 or regex.search(words.entry, folded(row.text)):
        return row
    first, second = map(folded, cells[:2])
    is_prose = len(cells) > 2 or regex.match(r"[^,;]++[,;] ", row.text)
    if regex.fullmatch(NUMBER, first) and regex.fullmatch(words.stat, second):
        cells[:2] = cells[1], cells[0]
    elif not regex.fullmatch(words.label, first) or (is_prose and not regex.fullmatch(NUMBER, second)):
        return row
    return row.but(text=f"{cells[0]}: {', '.join(cells[1:])}")


def _paired(above: str, below: str, words: Vocabulary) -> list[str]:
    top, bottom = folded(above), folded(below)
    if regex.search(r"\d|^[^:|]++: \w++,", top) or not regex.search(r"\d", bottom) or regex.search(words.entry, bottom):
        return []
    if regex.fullmatch(rf"(?:{words.stat}|{words.figure}) ?[:=]?", top):
        is_value = regex.match(rf"(?:d|lv\D*+)?{NUMBER}{UNIT}(?! ?\p{{L}})", bottom)
        return [f"{above.rstrip(':= ')}: {below}"] if is_value else []
    for between in BETWEEN_CELLS:
        labels = _cells(above, between) if between != " " else regex.findall(rf"{words.label}|\S++", top)
        stats = [label for label in labels if regex.fullmatch(rf"{words.stat}[.:]?", folded(label))]
        is_phrase = between == " " and not all(regex.fullmatch(words.label, label) for label in labels)
        values = _cells(below, between)
        numbers = [value for value in values if regex.fullmatch(rf"{NUMBER}(?:\W.*)?", folded(value))]
        if min(len(stats), len(numbers)) >= 2 and 2 * len(stats) >= len(labels) - 2 and not is_phrase:
            if len(values) == len(labels) + 1 and not regex.search(r"\d", values[0]):
                labels.insert(0, "Name")  # under an empty corner
            if len(values) != len(labels):
                raise Illegal(f"The table has {len(labels)} headings, but {len(values)} values in {quoted(below)}.")
            return [f"{label.rstrip(':')}: {value}" for label, value in zip(labels, values, strict=True) if value]
    return []


def _cells(line: str, between: str) -> list[str]:
    outside_quotes = rf'"[^"]*+"(*SKIP)(*FAIL)|{between}'
    return [cell.strip(' "') for cell in regex.split(outside_quotes, line.strip("│ "))]

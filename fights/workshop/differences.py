"""What changed between two versions: in the words of their rules pages, and for players' fighters."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import NamedTuple

from characters.models import Character
from rulesets import engine
from rulesets.rulebook import Rulebook

MOST_CHECKED = 50  # fighters, the latest first
LEAST_ALIKE = 0.5  # the share of words that two lines need in common, to be shown as one


class Line(NamedTuple):
    section: str
    text: str


class Piece(NamedTuple):
    text: str
    change: str = ""  # "gone" or "new"


def differences(old: Rulebook, new: Rulebook) -> list[tuple[str, list[list[Piece]]]]:
    """By section, the lines that went, came or were reworded."""
    before, after = _lines(old), _lines(new)
    sections: dict[str, list[list[Piece]]] = {}
    for verb, old_from, old_to, new_from, new_to in SequenceMatcher(None, before, after).get_opcodes():
        if verb != "equal":
            for went, came in zip_longest(before[old_from:old_to], after[new_from:new_to]):
                for section, pieces in _compared(went, came):
                    sections.setdefault(section, []).append(pieces)
    return list(sections.items())


def breaks_sheets(key: str, old: Rulebook, new: Rulebook) -> bool:
    """Whether a fighter that was built for these rules would stop being legal."""
    fighters = Character.objects.filter(ruleset=key, retired=False).only("sheet", "built_for")[:MOST_CHECKED]
    return any(not _is_legal(each, new) and _is_legal(each, old) for each in fighters)


def _is_legal(fighter: Character, rules: Rulebook) -> bool:
    options = engine.read_options(rules, fighter.built_for, seats=1)
    if not options.ok:
        options = engine.read_options(rules, {}, seats=1)
    return engine.read_sheet(rules, fighter.sheet, options.values, 0).ok


def _compared(went: Line | None, came: Line | None) -> Iterator[tuple[str, list[Piece]]]:
    if went and came and went.section == came.section:
        before, after = went.text.split(), came.text.split()
        matcher = SequenceMatcher(None, before, after)
        if matcher.ratio() >= LEAST_ALIKE:
            pieces = []
            for verb, old_from, old_to, new_from, new_to in matcher.get_opcodes():
                was, now = " ".join(before[old_from:old_to]), " ".join(after[new_from:new_to])
                pieces += [Piece(now)] if verb == "equal" else [Piece(was, "gone"), Piece(now, "new")]
            yield came.section, [piece for piece in pieces if piece.text]
            return
    for line, change in ((went, "gone"), (came, "new")):
        if line:
            yield line.section, [Piece(line.text, change)]


def _lines(rules: Rulebook) -> list[Line]:
    guide = rules.guide
    lines = [Line("Name and credit", text) for text in (guide.name, guide.summary, guide.credit) if text]
    for section in guide.sections:
        rows = [" · ".join(filter(None, row)) for row in section.table]
        lines += [Line(section.title, text) for text in (*section.paragraphs, *rows)]
    for preset in rules.book.presets.values():
        lines.append(Line("Presets", f"{preset.label}: {_answers(preset.options)} {preset.help}"))
    for fighter in rules.book.ready_made:
        lines.append(Line("Ready-made fighters", f"{fighter.name}: {_answers(fighter.sheet)} {fighter.description}"))
    return lines


def _answers(given: object) -> str:
    if isinstance(given, dict):
        return f"({', '.join(f'{key} {_answers(value)}' for key, value in given.items())})"
    return ", ".join(map(_answers, given)) if isinstance(given, list) else str(given)

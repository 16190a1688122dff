"""What changed between two versions, in the words of their rules pages."""

from difflib import SequenceMatcher
from itertools import groupby
from typing import NamedTuple

from rulesets.rulebook import Rulebook


class Line(NamedTuple):
    section: str
    text: str
    is_new: bool = False


def differences(old: Rulebook, new: Rulebook) -> list[tuple[str, list[Line]]]:
    """By section, the lines that went and those that came."""
    before, after, changed = _lines(old), _lines(new), []
    for verb, old_from, old_to, new_from, new_to in SequenceMatcher(None, before, after).get_opcodes():
        if verb != "equal":
            changed += [*before[old_from:old_to], *(line._replace(is_new=True) for line in after[new_from:new_to])]
    places = {line.section: place for place, line in reversed(list(enumerate(changed)))}
    changed.sort(key=lambda line: places[line.section])
    return [(section, list(lines)) for section, lines in groupby(changed, key=lambda line: line.section)]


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

"""The words that mean something on one ruleset's sheets."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from typing import Any

import regex

from rulesets import engine
from rulesets.forms.fields import Choice, Field, Figures, Group, Note, Number, Option, Picks, Text, Texts, Toggle
from rulesets.pasted.spelling import DIGITS, LEVEL, MINUS, UNIT, WORD_NUMBER, any_of, compiled, folded, squashed
from rulesets.pasted.survey import details_of_things, every_field, meter_labels
from rulesets.ruleset import AnyRuleset, Json

NAME = Text(
    "name",
    "Name",
    aliases=(
        "character",
        "character name",
        "character's name",
        "char name",
        "fighter",
        "fighter name",
        "fighter's name",
        "full name",
    ),
)
DESCRIPTION = Text(
    "description", "Description", aliases=("bio", "about", "biography", "appearance", "background", "backstory")
)
HEADINGS = (
    "stats",
    "stat",
    "attribute",
    "statistics",
    "attributes",
    "stat block",
    "character sheet",
    "sheet",
    "profile",
    "value",
    "score",
)
FIGURE_ALIASES = {
    "HP": ("health", "hit points", "health points", "life"),
    "Mana": ("MP", "mana points"),
    "Armor": ("armour",),
    "Total": ("points", "total points", "points spent", "points used", "points left", "total levels"),
}
YES_OR_NO = {"yes": True, "true": True, "on": True, "no": False, "false": False, "off": False}

# Between a stat and its number, in either order. A dash against a digit is left for the sign.
THEN_NUMBER = rf"(?:[^\w,;/+{MINUS}\-.]|\.(?!\d)|(?<=[\w.])\.|-(?!\d)|_|(?:is|of|at)\b){{0,60}}+(?:{LEVEL})?"
THEN_STAT = r"(?:[ :=|)\]-]|(?:points?|pts?|dice|in|to|x)\b){0,8}+"


class Vocabulary:
    def __init__(self, ruleset: AnyRuleset, options: Json) -> None:
        usual = engine.read_options(ruleset, {}, 1).values
        fields = every_field(ruleset, options) + ([] if options == usual else every_field(ruleset, usual))
        self.ruleset_name = ruleset.guide.name
        self.fields = {field.path: field for field in reversed(fields) if field.path}
        self.details = details_of_things(ruleset, options, fields)
        asked = [self.fields[path] for path in dict.fromkeys(field.path for field in fields if field.path)]

        self._named: dict[str, list[Field]] = defaultdict(list)
        for field in [NAME, DESCRIPTION, *sorted(asked, key=_precedence)]:
            for name in {squashed(name) for name in names_of(field)}:
                self._named[name].append(field)
        self.short_forms = {
            form: key for form, key in _short_forms(asked).items() if form not in self._named and key in self._named
        }
        for form, key in self.short_forms.items():
            self._named[form] = list(filter(is_stat, self._named[key]))
        self.choices = [field for field in asked if isinstance(field, Choice) and not is_stat(field)]

        figures = [label for field in fields if isinstance(field, Figures) for label, _ in field.figures]
        figure_names = {
            name: label for label in ["Total", *meter_labels(ruleset), *figures] for name in _figure_names(label)
        }
        self.figures = {squashed(name): label for name, label in figure_names.items()}
        sections = [field.label for field in fields if not field.path and not isinstance(field, Note)]
        headings = [*HEADINGS, self.ruleset_name, *sections]
        labels = [name for field in [NAME, DESCRIPTION, *asked] for name in names_of(field) if not name[-1].isdigit()]

        # Pieces of pattern, for folded text.
        self.label = any_of([*labels, *self.short_forms, *figure_names, *headings])
        self.stat = any_of(
            [*(name for field in asked if is_stat(field) for name in names_of(field)), *self.short_forms]
        )
        self.figure = any_of(figure_names)
        self.heading = any_of(each for heading in headings for each in _singular_and_plural(heading))
        self.option = any_of(name for each in self.choices for o in each.options for name in _option_names(o))
        self.cost = rf"(?:\d++\+? ?{self.figure}|no cost)"
        self.stat_then_number = rf"(?:{self.stat}{THEN_NUMBER}(?:[+{MINUS}-]? ?{DIGITS}|{WORD_NUMBER}(?! \w)))"
        self.number_then_stat = rf"(?:(?:{LEVEL})?[+{MINUS}-]?(?<!\d){DIGITS}{THEN_STAT}{self.stat})"
        numbered_stat = rf"(?:{self.stat_then_number}|{self.number_then_stat})"
        self.entry = rf"(?:{numbered_stat}|{self.label} ?[:=]|{self.figure} \d)"
        # A stat and its number, with no sentence running on from them.
        self.whole_stat = (
            rf"(?:(?:{self.stat}{THEN_NUMBER}(?:[+{MINUS}-]? ?{DIGITS}|{WORD_NUMBER}){UNIT}|{self.number_then_stat}"
            rf"|{LEVEL}{WORD_NUMBER} {self.stat})(?! (?!and\b|with\b|{self.label}|{LEVEL})\p{{L}}))"
        )

        # A card may repeat the form's notes. One such as "Physique +6" could as well be an answer.
        notes = [field.label for field in fields if isinstance(field, Note)]
        self.notes = {squashed(note) for note in notes if not compiled(self.stat).match(folded(note))}

    def named(self, name: str, within: str = "") -> list[Field]:
        """The fields that a name may mean, with those inside the group `within` first."""
        return sorted(self._named.get(squashed(name), []), key=lambda field: group_of(field) != within or not within)

    def caption(self, name: str, within: str = "") -> Text | None:
        """The text field, if any, in which a player gives their own name to the thing called `name`."""
        texts = (field for field in self.named(name, within) if type(field) is Text and field.path)
        return next(texts, None)


def is_stat(field: Field) -> bool:
    """Whether it is answered with a number."""
    if isinstance(field, Choice) and not isinstance(field, Picks):
        return all(isinstance(option.value, int) for option in field.options)
    return isinstance(field, Number)


def can_be_negative(field: Field) -> bool:
    if isinstance(field, Choice):
        return any(int(option.value) < 0 for option in field.options)
    return isinstance(field, Number) and field.low < 0


def group_of(field: Field) -> str:
    return field.path.rpartition(".")[0]


def names_of(field: Field) -> list[str]:
    names = [field.key, field.label, *field.aliases, *(field.listed_under if isinstance(field, Picks) else ())]
    return (
        [each for name in names for each in _singular_and_plural(name)] if isinstance(field, Picks | Texts) else names
    )


def options_of(field: Field) -> tuple[str, dict[str, Any]]:
    """A pattern for the field's options, and the value for each squashed name."""
    if isinstance(field, Toggle):
        return any_of(YES_OR_NO), YES_OR_NO
    assert isinstance(field, Choice)
    return _options(tuple((name, option.value) for option in field.options for name in _option_names(option)))


@cache
def _options(names: tuple[tuple[str, str | int], ...]) -> tuple[str, dict[str, Any]]:
    return any_of(name for name, _ in names), {squashed(name): value for name, value in names}


def _option_names(option: Option) -> Iterator[str]:
    for name in (str(option.value), option.label, *option.aliases):
        yield from _singular_and_plural(name)


def _short_forms(fields: list[Field]) -> dict[str, str]:
    """How each stat's name starts, with and without its vowels ("vita", "spd"), unless two stats share that."""
    forms = {
        (spelling[:length], key)
        for key in {squashed(field.key) for field in fields if is_stat(field)}
        for spelling, lengths in ((key, (3, 4, 5, 6)), (key[:1] + regex.sub("[aeiou]", "", key[1:]), (3, 4)))
        for length in lengths
        if len(spelling) >= length
    }
    uses = Counter(form for form, _ in forms)
    return {form: key for form, key in sorted(forms) if uses[form] == 1}


def _singular_and_plural(name: str) -> list[str]:
    return [name, regex.sub(r"s$", "", name) if name.endswith("s") else f"{name}s"]


def _figure_names(label: str) -> list[str]:
    names = (label, *FIGURE_ALIASES.get(label, ()))
    return [f"{before}{name}" for name in names for before in ("", "max ", "maximum ", "starting ")]


def _precedence(field: Field) -> int:
    """Of the fields that share a name, a number is tried first, and text, which would take anything, last."""
    return 0 if is_stat(field) else 1 if isinstance(field, Group) else 3 if isinstance(field, Text) else 2

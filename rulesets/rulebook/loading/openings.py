"""A book's presets and ready-made fighters, each tried at once so that no page meets a bad one."""

from itertools import cycle
from random import Random
from typing import Any

from rulesets import engine
from rulesets.errors import Illegal
from rulesets.forms import Form
from rulesets.forms.answers import ABSENT, LeastAnswers, without_blanks
from rulesets.forms.fields import Field
from rulesets.guide import Preset, ReadyMade
from rulesets.random_play import RandomAnswers
from rulesets.rulebook.flaws import Flaw
from rulesets.rulebook.ruleset import Rulebook
from rulesets.ruleset import Json
from rulesets.words import named

STAND_INS = ("Ash", "Briar", "Cedar", "Dell", "Elder", "Fern", "Gorse", "Hazel")
TRIES = 12


class _UsualAnswers(RandomAnswers):
    """The default, where the author gave one."""

    def answer(self, field: Field) -> Any:
        return super().answer(field) if field.default in (None, []) else ABSENT


def presets(rules: Rulebook) -> list[Preset]:
    for each in [None, *rules.book.presets.values()]:
        try:
            engine.read_options(rules, each.options if each else {}, 2).clean()
        except Illegal as problem:
            place = (*each.place, "options") if each else ("options",)
            raise Flaw(named(problem.message, STAND_INS), (*place, problem.field)) from None
    written = [Preset(key, each.label, each.help, each.options) for key, each in rules.book.presets.items()]
    return written or [Preset("as_written", "As written", "The rules as they stand.")]


def ready_made(rules: Rulebook, presets: list[Preset]) -> list[ReadyMade]:
    """A book with none of its own is given one for each seat that a fight can have."""
    house_rules = [engine.read_options(rules, dict(given), 2).clean() for given in ({}, *(p.options for p in presets))]
    distinct = {str([options.get(key) for key in rules.sheet_options]): options for options in house_rules}.values()
    for fighter in rules.book.ready_made:
        if problem := _problem(rules, fighter.sheet, list(distinct)):
            raise Flaw(problem.message, (*fighter.place, "sheet", problem.field))
    if rules.book.ready_made:
        return [ReadyMade(each.name, each.description, each.sheet) for each in rules.book.ready_made]
    stand_ins = zip(STAND_INS[: rules.most_fighters], cycle(_made_up(rules, list(distinct))))
    return [ReadyMade(name, "Ready for a first fight.", sheet) for name, sheet in stand_ins]


def _problem(rules: Rulebook, sheet: Json, house_rules: list[Json]) -> Illegal | None:
    forms = (engine.read_sheet(rules, sheet, options, 0) for options in house_rules)
    return next((form.problems[0] for form in forms if not form.ok), None)


def _made_up(rules: Rulebook, house_rules: list[Json]) -> list[Json]:
    random, dealt = Random(0), dict[str, int]()
    sheets: list[Json] = []
    for attempt in range(TRIES):
        answers = LeastAnswers() if attempt == TRIES - 1 else _UsualAnswers(random)
        form: Form = engine.sheet_form(rules, answers, house_rules[0], 0)
        for limit in rules.book.limits:
            dealt |= dict(zip(limit.over, random.sample(limit.deal, len(limit.deal)), strict=False))
        sheet = without_blanks(form.values | dealt)
        sheets += [] if _problem(rules, sheet, house_rules) else [sheet]
        if sheets[1:]:
            break
    if not sheets:
        raise Flaw("No legal sheet could be found. Check the limits, or give one under [[ready_made]].", ("sheet",))
    return sheets

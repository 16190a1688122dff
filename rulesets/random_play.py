"""A player who knows no rules, and answers every prompt at random."""

from collections.abc import Callable
from random import Random
from typing import Any

from rulesets import engine
from rulesets.forms import Form
from rulesets.forms.answers import ABSENT, Answers, JsonAnswers, LeastAnswers, without_blanks
from rulesets.forms.fields import Allocation, Choice, Field, Group, Number, Picks, Repeat, Text, Texts, Toggle
from rulesets.ruleset import AnyRuleset, Json

TRIES = 500  # rules that span fields can refuse answers that each look legal
WIDEST_RANGE = 200
SOMETIMES = 0.3


class RandomAnswers(Answers):
    def __init__(self, random: Random) -> None:
        self.random = random

    def answer(self, field: Field) -> Any:
        if getattr(field, "unavailable", "") or getattr(field, "closed", ""):
            return ABSENT
        if not field.required and not getattr(field, "fixed", False) and self.random.random() > SOMETIMES:
            return ABSENT
        match field:
            case Picks():
                return self._picks(field)
            case Choice():
                return self.random.choice(field.available).value if field.available else ABSENT
            case Toggle():
                return not field.default
            case Number():
                return self.random.randint(field.low, min(field.high, field.low + WIDEST_RANGE))
            case Texts():
                return [f"Name {number}" for number in range(self.random.randint(1, field.most))]
            case Text():
                return f"Name {self.random.randrange(100)}"
            case Group():
                return {}
            case Repeat():
                return [{}] * self._how_many(field.least, field.most)
        return ABSENT

    def sharing(self, allocation: Allocation) -> Answers:
        numbers = [number for number in allocation.fields if isinstance(number, Number)]
        values = {number.key: number.low if number.required else 0 for number in numbers}
        for _ in range(allocation.budget - sum(values.values())):
            if room := [n.key for n in numbers if values[n.key] < n.high and not n.unavailable]:
                values[self.random.choice(room)] += 1
        return JsonAnswers({key: value for key, value in values.items() if value})

    def _picks(self, field: Picks) -> Any:
        values = [option.value for option in field.available]
        count = self._how_many(field.least, field.most)
        if values and field.repeats:
            return self.random.choices(values, k=count)
        return self.random.sample(values, min(count, len(values))) or ABSENT

    def _how_many(self, least: int, most: int) -> int:
        count = min(max(least, 1), most)
        while count < most and self.random.random() < 0.5:
            count += 1
        return count


def random_move(ruleset: AnyRuleset, state: Json, seat: int, random: Random) -> Json:
    return legal_answers(lambda answers: engine.move_form(ruleset, state, seat, answers), random)


def random_sheet(ruleset: AnyRuleset, options: Json, seat: int, random: Random) -> Json:
    return legal_answers(lambda answers: engine.sheet_form(ruleset, answers, options, seat), random)


def random_options(ruleset: AnyRuleset, seats: int, random: Random) -> Json:
    return _first_legal(lambda answers: engine.options_form(ruleset, answers, seats), random)


def legal_answers(ask: Callable[[Answers], Form], random: Random) -> Json:
    return dict(without_blanks(_first_legal(ask, random)))


def _first_legal(ask: Callable[[Answers], Form], random: Random) -> Json:
    for _ in range(TRIES):
        form = ask(RandomAnswers(random))
        if form.ok:
            return form.clean()
    return ask(LeastAnswers()).clean()

"""All the legal moves of a small prompt, found by answering it in every way."""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any

from rulesets import engine
from rulesets.forms import Form
from rulesets.forms.answers import ABSENT, Answers
from rulesets.forms.fields import Choice, Field, Picks, Toggle
from rulesets.ruleset import AnyRuleset

MOST_MOVES = 60

AnswersTo = Callable[[Field], list[Any]]


class TooManyMoves(Exception):
    """The prompt is too wide to list, or asks for more than choices and toggles."""


class BranchingAnswers(Answers):
    """Follows one path of answers, and notes the other paths wherever it goes beyond that."""

    def __init__(self, path: list[Any], answers_to: AnswersTo) -> None:
        self.path, self.answers_to = path, answers_to
        self.depth = 0
        self.forks: list[list[Any]] = []

    def answer(self, field: Field) -> Any:
        if self.depth == len(self.path):
            first, *others = self.answers_to(field)
            self.forks += [[*self.path, other] for other in reversed(others)]
            self.path.append(first)
        self.depth += 1
        return self.path[self.depth - 1]


def every_move(ruleset: AnyRuleset, working: Any, seat: int) -> list[Form]:
    """The prompt, answered in each legal way."""
    forms = list(islice(answered_prompts(ruleset, working, seat, _answers_to), MOST_MOVES + 1))
    if len(forms) > MOST_MOVES:
        raise TooManyMoves
    return [form for form in forms if form.ok]


def answered_prompts(ruleset: AnyRuleset, working: Any, seat: int, answers_to: AnswersTo) -> Iterator[Form]:
    """With every combination of the answers that `answers_to` gives, legal or not."""
    pending: list[list[Any]] = [[]]
    while pending:
        answers = BranchingAnswers(pending.pop(), answers_to)
        yield engine.prompt(ruleset, working, seat, answers)
        pending += answers.forks


def _answers_to(field: Field) -> list[Any]:
    if isinstance(field, Toggle):
        return [ABSENT] if field.unavailable else [ABSENT, True]
    if not isinstance(field, Choice) or isinstance(field, Picks):
        raise TooManyMoves
    values = [option.value for option in field.available]
    return values if values and field.required else [ABSENT, *values]

"""A ruleset's forms as data, which a program can answer without knowing the rules."""

from collections.abc import Sequence
from dataclasses import fields

from fights.api import replies
from fights.core import judges, word_limits
from fights.models import Fight, Judge
from rulesets import engine, judging
from rulesets.cues.suggestion import suggested_move
from rulesets.forms import Form, Option
from rulesets.forms.answers import JsonAnswers
from rulesets.forms.fields import Allocation, Choice, Container, Field, Figures
from rulesets.ruleset import Json
from rulesets.words import named

WORDING = ("label", "help", "figure", "unavailable", "error", "rule", "closed", "item", "placeholder")
FOR_PAGES_ONLY = ("withheld", "shared", "aliases")


def prompt_for(fight: Fight, seat: int, move: Json, text: str = "") -> replies.Prompt:
    answers = JsonAnswers(move, fight.rules.occasional_keys)
    form = engine.move_form(fight.rules, fight.current_state, seat, answers)
    if field := word_limits.counting_field(form):
        answers.given = move | {field.key: word_limits.count_for(field, text)}
        form = engine.move_form(fight.rules, fight.current_state, seat, answers)
    duty, names = fight.standing.duties[seat], fight.names
    asked = dict(questions(form, names))
    suggestion = suggested_move(fight.rules, fight.current_state, seat, move, text, names)
    return replies.Prompt(
        seat=seat,
        task=named(duty.task, names),
        brief=named(duty.brief, names),
        least_words=duty.least_words,
        most_words=duty.most_words,
        suggested=suggestion.move if suggestion else None,
        **asked,
    )


def judges_prompt(fight: Fight, judge: Judge, marks: Json) -> replies.Prompt:
    form = judging.form(fight.rules, fight.current_state, judge.number, JsonAnswers(marks))
    duty = judges.duty_of(fight, judge)
    assert duty
    return replies.Prompt(seat=None, task=duty.task, brief=duty.brief, **dict(questions(form, fight.names)))


def questions(form: Form, names: Sequence[str]) -> replies.Questions:
    return replies.Questions(
        fields=[replies.Question(**_as_json(field, names)) for field in form.fields],
        complete=form.ok,
        problems=[named(str(problem), names) for problem in form.problems],
    )


def _as_json(field: Field, names: Sequence[str]) -> Json:
    described = {"kind": field.kind} | _described(field, names)
    if isinstance(field, Choice):
        described["options"] = [_described(option, names) for option in field.options]
    if isinstance(field, Figures):
        described["figures"] = [[named(text, names) for text in pair] for pair in field.figures]
    if isinstance(field, Container):
        described["fields"] = [_as_json(inner, names) for inner in field.fields]
    if isinstance(field, Allocation):
        described["left"] = field.left
    return described


def _described(part: Field | Option, names: Sequence[str]) -> Json:
    described = {each.name: getattr(part, each.name) for each in fields(part) if each.name not in FOR_PAGES_ONLY}
    return described | {key: named(described[key], names) for key in WORDING if key in described}

"""The moves that a sparring partner weighs. Each has been through the prompt, so each is legal."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from random import Random
from typing import Any, NamedTuple

from rulesets import engine
from rulesets.forms import Form
from rulesets.forms.answers import JsonAnswers, LeastAnswers, without_blanks
from rulesets.lookahead.every_move import TooManyMoves, every_move
from rulesets.random_play import TRIES, RandomAnswers
from rulesets.ruleset import AnyRuleset, Json

MOST_IDEAS = 80
SAMPLES = 30  # of a prompt that is too wide to list, where the ruleset has no ideas


class Candidate(NamedTuple):
    move: Json
    play: engine.Play


def any_move(ruleset: AnyRuleset, working: Any, seat: int, random: Random) -> Candidate:
    for _ in range(TRIES):
        form = engine.prompt(ruleset, working, seat, RandomAnswers(random))
        if _acceptable(ruleset, form):
            break
    return _candidate(ruleset, seat, form if form.ok else engine.prompt(ruleset, working, seat, LeastAnswers()))


def candidates(
    ruleset: AnyRuleset, working: Any, seat: int, random: Random, *, farsighted: bool
) -> Iterator[Candidate]:
    """At least one move, and none twice."""
    seen = []
    ideas = list(islice(ruleset.tactics.ideas(working, seat, farsighted=farsighted), MOST_IDEAS))
    for form in _answered_prompts(ruleset, working, seat, ideas, random):
        if _acceptable(ruleset, form) and form.values not in seen:
            seen.append(form.values)
            yield _candidate(ruleset, seat, form)
    if not seen:
        yield any_move(ruleset, working, seat, random)


def _answered_prompts(
    ruleset: AnyRuleset, working: Any, seat: int, ideas: list[Json], random: Random
) -> Iterator[Form]:
    if ideas:
        return (engine.prompt(ruleset, working, seat, JsonAnswers(without_blanks(idea))) for idea in ideas)
    with suppress(TooManyMoves):
        return iter(every_move(ruleset, working, seat))
    return (engine.prompt(ruleset, working, seat, RandomAnswers(random)) for _ in range(SAMPLES))


def _acceptable(ruleset: AnyRuleset, form: Form) -> bool:
    return form.ok and form.values.get("action") not in ruleset.tactics.shunned_actions


def _candidate(ruleset: AnyRuleset, seat: int, form: Form) -> Candidate:
    return Candidate(without_blanks(form.clean()), engine.playing(ruleset, seat, form))

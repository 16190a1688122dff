"""How far each fighter is from defeat, read from the shape of the ending. The odds call its loss damage."""

from typing import cast

from rulesets.formulas.numbers import Exact, as_exact
from rulesets.rulebook.formula import Goal
from rulesets.rulebook.play.scope import Scope

HEALTH_AT_EQUAL_SCORES = 100  # where there is only a score, which has no floor


def health(scope: Scope) -> Exact:
    book, state = scope.book, scope.state
    if scope.fighter.out:
        return min(0, _short_of(scope, book.defeat)) if book.defeat else 0
    enemies = [scope.seen_by(seat) for seat in state.enemies(scope.me) or [scope.target]]
    if book.defeat:
        return _short_of(scope, book.defeat)
    if book.victory:
        return min(_short_of(enemy, book.victory) for enemy in enemies)
    first = next((key for key, meter in book.meters.items() if not meter.hidden), "")
    first = first or next((counter["name"] for counter in state.options.get("counters", ())), "")
    if scope.fighter.starts.get(first, 0) > 0:
        return cast(Exact, as_exact(scope.fighter.meters[first]))
    score = book.ending.score
    lead = scope.value(score) - max(enemy.value(score) for enemy in enemies) if score else 0
    return cast(Exact, HEALTH_AT_EQUAL_SCORES + lead)


def _short_of(scope: Scope, goal: Goal) -> Exact:
    gap: Exact = as_exact(scope.fighter.meters[goal.meter]) - scope.settle(goal.at(scope))
    return (gap if goal.operator.startswith("<") else -gap) + (goal.operator in ("<", ">"))

"""Who is out, and who has won."""

from math import floor

from rulesets.formulas.numbers import Exact, as_exact, as_plain, divide
from rulesets.rulebook.play import effects
from rulesets.rulebook.play.health import health
from rulesets.rulebook.play.scope import Scope
from rulesets.status import Result
from rulesets.words import figure, listed, who

MOST_ROUNDS = 1_000
MOST_ROUNDS_MARKED_AT_ONCE = 20


def each_standing(scope: Scope) -> list[Scope]:
    return [Scope.of(scope.book, scope.state, seat, scope.run) for seat in scope.state.standing]


def last_round(scope: Scope) -> int | None:
    book = scope.book
    if not book.ending.rounds:
        return scope.state.options.get("round_limit")
    at_once = book.judging and book.judging.when == "at the end, round by round"
    return int(
        max(1, min(floor(scope.value(book.ending.rounds)), MOST_ROUNDS_MARKED_AT_ONCE if at_once else MOST_ROUNDS))
    )


def falling(scope: Scope) -> list[Scope]:
    loses = scope.book.ending.loses
    return [each for each in each_standing(scope) if each.holds(loses)] if loses else []


def put_out(scope: Scope, seat: int, how: str) -> None:
    state = scope.state
    state.fighters[seat].out, state.how = True, how or "by knockout"
    if state.fighters[2:]:
        scope.table.tell("effect", f"{who(seat)} is out of the fight.", seat)
        effects.wear_off(scope, lambda effect, held: held.whose == seat and effect.whose == "giver")


def declare_winner(scope: Scope, seat: int, how: str) -> None:
    scope.state.fighters[seat].has_won, scope.state.how = True, how or "on points"


def apply_conditions(scope: Scope) -> None:
    """Everyone is tested before anyone is marked, so that those who fall together are alike."""
    ending = scope.book.ending
    winning = [each for each in each_standing(scope) if each.holds(ending.wins)] if ending.wins else []
    for each in falling(scope):
        put_out(scope, each.me, ending.how)
    for each in winning:
        declare_winner(scope, each.me, ending.how)


def look_for_result(scope: Scope) -> None:
    state = scope.state
    if not state.how:  # nobody has fallen or won
        return
    winning = {fighter.side for fighter in state.fighters if fighter.has_won and not fighter.out}
    left = winning or {fighter.side for fighter in state.fighters if not fighter.out}
    if len(left) == 1:
        state.result = Result(_team(scope, *left), state.how)
    elif winning:
        state.result = _on_points(scope, winning) if scope.book.ending.score else Result([], "A draw")
    elif not left:
        state.result = Result([], "A draw, with nobody left standing")


def compare(scope: Scope, *, may_go_on: bool) -> None:
    """After the last round. With overtime, a tie gives no result."""
    result = _on_points(scope, {scope.state.fighters[seat].side for seat in scope.state.standing})
    if result.winners or not (may_go_on and scope.book.ending.overtime):
        scope.state.result = result


def _on_points(scope: Scope, sides: set[int]) -> Result:
    book, scores = scope.book, _scores(scope, sides)
    if book.ending.score or book.judging:
        totals = (f"{listed(map(who, _team(scope, side)))} {figure(as_plain(scores[side]))}" for side in sorted(scores))
        scope.table.tell("verdict", f"The score is {' to '.join(totals)}.")
    best, *tied = (side for side, score in scores.items() if score == max(scores.values()))
    at_the_limit = not book.ending.rounds and scope.state.rounds_played == scope.state.options.get("round_limit")
    if tied:
        return Result([], "A draw at the round limit" if at_the_limit else "A draw")
    return Result(_team(scope, best), "on points, at the round limit" if at_the_limit else "on points")


def _scores(scope: Scope, sides: set[int]) -> dict[int, Exact]:
    """By the book's score, or the judges' marks, or else the share that each side has kept of its health."""
    book = scope.book
    scores: dict[int, Exact] = {}
    for side in sorted(sides):
        team = [Scope.of(book, scope.state, seat, scope.run) for seat in _team(scope, side)]
        if book.ending.score:
            scores[side] = sum(each.value(book.ending.score) for each in team)
        elif book.judging:
            scores[side] = sum(as_exact(each.fighter.marks) for each in team)
        else:
            scores[side] = divide(sum(map(health, team)), sum(as_exact(each.fighter.starting_health) for each in team))
    return scores


def _team(scope: Scope, side: int) -> list[int]:
    return [seat for seat, fighter in enumerate(scope.state.fighters) if fighter.side == side]

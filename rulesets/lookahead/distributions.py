"""In how many ways a handful of dice can come to each value."""

from collections import Counter
from functools import lru_cache
from math import comb

from rulesets.formulas.handful import MOST_EXPLOSIONS, Handful

MOST_WORK = 1_000_000


class TooManyRolls(Exception):
    """Following every way that the dice can fall would take too long."""


@lru_cache(maxsize=256)
def ways_to_throw(handful: Handful) -> Counter[int]:
    if handful.sides * (MOST_EXPLOSIONS if handful.explode else 1) * handful.number > MOST_WORK // 100:
        raise TooManyRolls
    die = _one_die(handful)
    if handful.keep:
        return _kept(handful, die)
    scores = Counter[int]()
    for (_, score), ways in die.items():
        scores[score] += ways
    if (handful.number * len(scores)) ** 2 // 2 > MOST_WORK and handful.number > 1:
        raise TooManyRolls
    totals = Counter({0: 1})
    for _ in range(handful.number):
        totals, before = Counter(), totals
        for total, ways in before.items():
            for score, more in scores.items():
                totals[total + score] += ways * more
    return totals


def _one_die(handful: Handful) -> Counter[tuple[int, int]]:
    """By what it is ranked on, and what it scores."""
    sides, depth = handful.sides, MOST_EXPLOSIONS if handful.explode else 0
    outcomes = Counter[tuple[int, int]]()
    for explosions in range(depth + 1):
        for last in range(1, sides + (explosions == depth)):
            chain = [sides] * explosions + [last]
            outcomes[sum(chain), handful.score(handful.results(chain))] += sides ** (depth - explosions)
    return outcomes


def _kept(handful: Handful, die: Counter[tuple[int, int]]) -> Counter[int]:
    """Goes through the outcomes from the most wanted down, and counts how many of the dice show each."""
    number, keeps = handful.number, handful.keeps
    if (len(die) * number) ** 2 * max(1, keeps) // 4 > MOST_WORK:
        raise TooManyRolls
    placed = Counter({(0, 0): 1})  # by how many dice have been, and their score
    for (_, score), ways in sorted(die.items(), reverse=handful.keeps_highest):
        placed, before = Counter(), placed
        for (dice, total), so_far in before.items():
            for showing in range(number - dice + 1):
                counted = max(0, min(showing, keeps - dice))
                placed[dice + showing, total + counted * score] += so_far * comb(number - dice, showing) * ways**showing
    return Counter({total: ways for (dice, total), ways in placed.items() if dice == number})

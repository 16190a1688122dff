"""Exact chances, by running the real rules once for each path of outcomes."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache, lru_cache
from itertools import product, starmap
from math import inf, prod
from typing import Any, NamedTuple, TypeVar, cast

from rulesets.dice import Dice, Outcome, Rolled, Throw

T = TypeVar("T")
CERTAIN = Fraction(1)


class Branch(NamedTuple):
    outcome: Hashable
    chance: Fraction  # of the whole path so far


class TooManyRolls(Exception):
    pass


class ExactDice(Dice):
    """Follows one path of outcomes, and notes the other paths wherever it goes beyond that."""

    def __init__(self, path: list[Branch], rolls_allowed: float = inf) -> None:
        super().__init__()
        self.path = path
        self.rolls_allowed = rolls_allowed
        self.depth = 0
        self.forks: list[list[Branch]] = []

    def next_face(self, sides: int) -> int:
        raise NotImplementedError("Exact dice have outcomes, not faces.")

    def resolve(self, throws: Sequence[Throw], judge: Callable[..., Outcome]) -> tuple[Outcome, list[list[int]]]:
        if self.depth >= self.rolls_allowed:
            raise TooManyRolls
        if self.depth == len(self.path):
            first, *others = (
                Branch(outcome, chance * self.path[-1].chance if self.path else chance)
                for outcome, chance in chances(throws, judge).items()
            )
            self.forks += [[*self.path, other] for other in others]
            self.path.append(first)
        outcome, _ = self.path[self.depth]
        self.depth += 1
        return cast(Outcome, outcome), [[] for _ in throws]


def every_path(play: Callable[[Dice], T], most_work: float = inf) -> Iterator[tuple[T, Fraction]]:
    """Each way that `play` can go, with its chance. The chances add up to exactly 1.

    Each run of `play` is one unit of work, and so is each roll in it.
    """
    pending: list[list[Branch]] = [[]]
    work = 0
    while pending:
        dice = ExactDice(pending.pop(), rolls_allowed=most_work - work)
        yield play(dice), dice.path[-1].chance if dice.path else CERTAIN
        work += 1 + dice.depth
        pending += dice.forks


def chances(throws: Sequence[Throw], judge: Callable[..., Outcome]) -> Mapping[Outcome, Fraction]:
    return _chances(tuple((throw.count, throw.sides, throw.showing(0).total) for throw in throws), judge)


@lru_cache(maxsize=2048)
def _chances(dice: tuple[tuple[int, int, int], ...], judge: Callable[..., Any]) -> dict[Any, Fraction]:
    """A judge is pure, so one that is the same object each time, or an equal one, is asked only once."""
    sums = [ways_to_sum(count, sides) for count, sides, _ in dice]
    rolled = [[Rolled(total, total + bonus) for total in each] for each, (*_, bonus) in zip(sums, dice, strict=True)]
    ways = map(prod, product(*(each.values() for each in sums)))
    outcomes: dict[Hashable, int] = defaultdict(int)
    for outcome, count in zip(starmap(judge, product(*rolled)), ways, strict=True):
        outcomes[outcome] += count
    all_ways = sum(outcomes.values())
    return {outcome: Fraction(count, all_ways) for outcome, count in outcomes.items()}


@cache
def ways_to_sum(count: int, sides: int) -> Counter[int]:
    if count == 0:
        return Counter({0: 1})
    sums: Counter[int] = Counter()
    for (so_far, ways), face in product(ways_to_sum(count - 1, sides).items(), range(1, sides + 1)):
        sums[so_far + face] += ways
    return sums

"""Exact chances, by running the real rules once for each path of outcomes."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache, lru_cache
from itertools import product, starmap
from math import inf, prod
from typing import Any, NamedTuple, TypeVar, cast

from rulesets.dice import Dice, Outcome, Rolled, Throw
from rulesets.formulas.handful import Handful, Thrown
from rulesets.formulas.pending import Pending, applied
from rulesets.lookahead.distributions import TooManyRolls
from rulesets.lookahead.unseen import Unseen, just_thrown, rolls_in, rows_in, split

T = TypeVar("T")
CERTAIN = Fraction(1)
CELLS_A_UNIT = 500  # of work, in a table of the ways that rolls can fall


class Branch(NamedTuple):
    outcome: Hashable
    chance: Fraction  # of the whole path so far


class ExactDice(Dice):
    """Follows one path of outcomes, and notes the other paths wherever it goes beyond that."""

    def __init__(self, path: list[Branch], rolls_allowed: float = inf) -> None:
        super().__init__()
        self.path = path
        self.rolls_allowed = rolls_allowed
        self.depth = 0
        self.forks: list[list[Branch]] = []
        self.unseen: list[Unseen] = []  # for each roll of a formula

    def next_face(self, sides: int) -> int:
        raise NotImplementedError("Exact dice have outcomes, not faces.")

    def resolve(self, throws: Sequence[Throw], judge: Callable[..., Outcome]) -> tuple[Outcome, list[list[int]]]:
        return self._fork(lambda: chances(throws, judge)), [[] for _ in throws]

    def throw(self, handful: Handful, *, singly: bool = False) -> Thrown:
        if not singly:
            return Thrown(handful, self._unseen_roll(handful), [])
        if handful.keep or handful.explode:
            raise TooManyRolls
        dice = [self._unseen_roll(Handful(1, handful.sides, handful.fate)) for _ in range(handful.number)]
        return Thrown(handful, applied(_score, handful, *dice), dice)

    def settle(self, value: Any) -> Any:
        if type(value) is not Pending:
            return value
        outcome, table = self._fork(lambda: self._split(value))
        for number in table.columns:
            self.unseen[number] = table
        return outcome

    def _unseen_roll(self, handful: Handful) -> Pending:
        self.unseen.append(just_thrown(len(self.unseen), handful))
        return Pending(None, (len(self.unseen) - 1,))

    def _split(self, value: Pending) -> Mapping[tuple[Any, Unseen], Fraction]:
        tables = tuple(dict.fromkeys(self.unseen[number] for number in rolls_in(value)))
        self.effort += rows_in(tables) * value.size // CELLS_A_UNIT
        if self.depth + self.effort >= self.rolls_allowed:
            raise TooManyRolls
        return split(value, tables)

    def _fork(self, outcomes: Callable[[], Mapping[Outcome, Fraction]]) -> Outcome:
        if self.depth >= self.rolls_allowed:
            raise TooManyRolls
        if self.depth == len(self.path):
            first, *others = (
                Branch(outcome, chance * self.path[-1].chance if self.path else chance)
                for outcome, chance in outcomes().items()
            )
            self.forks += [[*self.path, other] for other in others]
            self.path.append(first)
        outcome, _ = self.path[self.depth]
        self.depth += 1
        return cast(Outcome, outcome)


def _score(handful: Handful, *results: int) -> int:
    return handful.score(results)


def every_path(play: Callable[[Dice], T], most_work: float = inf) -> Iterator[tuple[T, Fraction]]:
    """Each way that `play` can go, with its chance. The chances add up to exactly 1.

    Each run of `play` is one unit of work, and so is each roll in it.
    """
    pending: list[list[Branch]] = [[]]
    work = 0
    while pending:
        dice = ExactDice(pending.pop(), rolls_allowed=most_work - work)
        yield play(dice), dice.path[-1].chance if dice.path else CERTAIN
        work += 1 + dice.depth + dice.effort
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

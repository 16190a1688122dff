"""Every way that a move can go, found by running the real rules on copies of the state."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from random import Random
from typing import Any

import msgspec

from rulesets.dice import Dice, SeededDice
from rulesets.engine import Play
from rulesets.lookahead.distributions import TooManyRolls
from rulesets.lookahead.exact import every_path
from rulesets.ruleset import AnyRuleset
from rulesets.table import QuietTable


@dataclass(slots=True)
class Future:
    working: Any  # the state after the move
    attempts: dict[int, bool]  # for each seat that tried something, whether any of it landed
    chance: Fraction


@dataclass
class Futures:
    each: list[Future]
    exact: bool
    rolled: bool
    work: int  # how many moves and rolls it took to find them

    def __iter__(self) -> Iterator[Future]:
        return iter(self.each)


@dataclass(frozen=True)
class Budget:
    """Past `exact` moves and rolls, give up on following every path, and spend `simulated` on seeded trials."""

    exact: int
    simulated: int
    seed: int = 0

    def __mul__(self, times: int) -> "Budget":
        return Budget(self.exact * times, self.simulated * times, self.seed)


def futures(ruleset: AnyRuleset, working: Any, play: Play, budget: Budget) -> Futures:
    """What `play` can make of a state, which is left as it was. The chances add up to exactly 1."""
    stored = msgspec.to_builtins(working)
    runs = rolls = 0

    def run(dice: Dice) -> tuple[Any, dict[int, bool]]:
        nonlocal runs, rolls
        copy, table = msgspec.convert(stored, ruleset.state_type), QuietTable(dice)
        earlier_effort = dice.effort
        play(copy, table)
        runs, rolls = runs + 1 + dice.effort - earlier_effort, rolls + table.rolls_made
        return copy, table.attempts

    try:
        paths = [Future(*ending, chance) for ending, chance in every_path(run, most_work=budget.exact)]
    except TooManyRolls:
        dice, enough = SeededDice(Random(budget.seed)), runs + rolls + budget.simulated
        trials = [run(dice)]
        while runs + rolls < enough:
            trials.append(run(dice))
        share = Fraction(1, len(trials))
        return Futures([Future(*ending, share) for ending in trials], exact=False, rolled=True, work=runs + rolls)
    return Futures(paths, exact=True, rolled=rolls > 0, work=runs + rolls)


def health(ruleset: AnyRuleset, working: Any, seats: int) -> list[Any]:
    """Each seat's first meter, which is the one that a fighter lives by, unless the ruleset knows better."""
    return ruleset.tactics.distances_from_defeat(working) or first_meters(ruleset, working, seats)


def first_meters(ruleset: AnyRuleset, working: Any, seats: int) -> list[Any]:
    if ruleset.tactics.keeps_hp_on_fighters:
        return [fighter.hp for fighter in working.fighters]
    return [sum(meter.value for meter in ruleset.status(working, seat).meters[:1]) for seat in range(seats)]

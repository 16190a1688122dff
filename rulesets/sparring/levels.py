from collections.abc import Sequence
from random import Random

from rulesets import engine
from rulesets.errors import Illegal, quoted
from rulesets.ruleset import AnyRuleset, Json
from rulesets.sparring.candidates import any_move
from rulesets.sparring.search import Search
from rulesets.words import listed

LEVELS = {
    "easy": "Picks at random among the legal moves.",
    "fair": "Plays for the best result of this exchange.",
    "hard": "Looks ahead, and knows what a resource is worth.",
}
MOVES_IN_MIND = 4


def levels_for(ruleset: AnyRuleset) -> dict[str, str]:
    """Those worth offering. Where `hard` is left out, it plays as `fair`."""
    return {level: about for level, about in LEVELS.items() if level != "hard" or ruleset.tactics.rewards_foresight}


def choose_move(
    ruleset: AnyRuleset,
    state: Json,
    sides: Sequence[int],
    seat: int,
    level: str,
    seed: int | str,
    earlier: Sequence[Json] = (),
) -> Json:
    """A legal move for a waiting seat, which never gives up the fight. The same arguments give the same move.

    Given the seat's `earlier` moves, it would sooner make a slightly worse move than repeat itself.
    """
    check_level(level)
    working, random = engine.load(ruleset, state), Random(seed)
    engine.check_turn(ruleset, working, seat)
    if level == "easy":
        return any_move(ruleset, working, seat, random).move
    farsighted = level == "hard" and ruleset.tactics.rewards_foresight
    return Search(ruleset, working, sides, seat, random, farsighted=farsighted).best_move(earlier[-MOVES_IN_MIND:])


def check_level(level: str) -> None:
    if level not in LEVELS:
        raise Illegal(f"Must be {listed(LEVELS, 'or')}, not {quoted(level)}.", "level")

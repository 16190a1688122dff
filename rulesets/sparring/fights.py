"""Whole fights between sparring partners."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from random import Random

from rulesets import engine, judging
from rulesets.dice import SeededDice
from rulesets.ruleset import AnyRuleset, Json, Setup
from rulesets.sparring.levels import choose_move
from rulesets.status import Result

ROUND_LIMIT = 200
MOST_MOVES = 20_000  # a plug-in need not have a round limit


@dataclass
class Sparred:
    dice: list[int]  # rolled at the start
    moves: list[Json]  # as a script lists them
    state: Json
    result: Result | None  # None if it was cut short


def with_round_limit(setup: Setup, rounds: int = ROUND_LIMIT) -> Setup:
    """Sets a limit if the ruleset has that option and none is set, since some fights can stall for ever."""
    if setup.options.get("round_limit", rounds) is None:
        return replace(setup, options={**setup.options, "round_limit": rounds})
    return setup


def spar(
    ruleset: AnyRuleset,
    setup: Setup,
    levels: Sequence[str],
    seed: int | str,
    *,
    most_moves: int = MOST_MOVES,
    choose: Callable[..., Json] = choose_move,
    varied: bool = True,
) -> Sparred:
    """One fight, with a level for each seat. The partners' seeds tell them nothing of the dice.

    Unless `varied`, each makes its best move however often it has made it before.
    """
    source = Random(f"dice {seed}")
    dice = SeededDice(source)
    state, _ = engine.begin(ruleset, setup, dice)
    opening, moves = dice.faces_rolled, list[Json]()
    earlier: list[list[Json]] = [[] for _ in setup.sides]
    while not (working := engine.load(ruleset, state)).result and len(moves) < most_moves:
        dice = SeededDice(source)
        if judges := ruleset.panel.waiting(working):  # there is no prose to judge, so they mark at random
            entry = judging.random_entry(ruleset, state, judges[0], source)
            state, _ = judging.mark(ruleset, state, entry, dice)
            moves.append({**entry, "dice": dice.faces_rolled})
            continue
        seat = ruleset.waiting(working)[0]
        move = choose(ruleset, state, setup.sides, seat, levels[seat], f"move {len(moves)} {seed}", earlier[seat])
        if varied:
            earlier[seat].append(move)
        state, _ = engine.advance(ruleset, state, seat, move, dice)
        moves.append({"by": seat, **move, "dice": dice.faces_rolled})
    return Sparred(opening, moves, state, working.result)

"""Measures the sparring partner, the odds and the referee, in CPU time.

python -m tests.benchmarks.sparring [--fights 100] [--seed benchmark] [--rulesets ego,d100] [--parts wins,odds,moves]
"""

from argparse import ArgumentParser
from collections import defaultdict
from contextlib import contextmanager
from random import Random
from statistics import median, quantiles
from time import process_time

from rulesets import engine
from rulesets.checking.contract import random_setup
from rulesets.dice import SeededDice
from rulesets.lab import Tally
from rulesets.odds import forecast
from rulesets.random_play import random_move
from rulesets.registry import RULESETS
from rulesets.sparring import choose_move, levels_for
from rulesets.sparring.fights import spar

POSITIONS = 2_000
MOVES_A_FIGHT = 40


@contextmanager
def timed(seconds):
    start = process_time()
    yield
    seconds.append(process_time() - start)


def spread(seconds):
    middle, high = median(seconds), quantiles(seconds, n=20)[-1]
    return f"median {middle * 1000:.1f} ms, 95th percentile {high * 1000:.1f} ms, most {max(seconds) * 1000:.0f} ms"


def brisk_mirror(ruleset, number):
    """The ready-made fighters take turns, two fights each, so that each is played from both seats."""
    ready_made = ruleset.guide.ready_made
    [brisk] = (preset for preset in ruleset.guide.presets if preset.key == "brisk")
    return engine.set_up(ruleset, dict(brisk.options), [dict(ready_made[number // 2 % len(ready_made)].sheet)] * 2)


def wins(ruleset, given):
    seconds = defaultdict(list)

    def timed_choice(ruleset, state, sides, seat, level, seed, earlier):
        with timed(seconds[level]):
            return choose_move(ruleset, state, sides, seat, level, seed, earlier)

    for level, opponent in (("hard", "easy"), ("hard", "fair"), ("fair", "easy")):
        if level not in levels_for(ruleset):
            continue
        tally = Tally()
        for number in range(given.fights):
            seat = number % 2
            levels = [opponent, level] if seat else [level, opponent]
            seed = f"{given.seed} {number}"
            winners = spar(ruleset, brisk_mirror(ruleset, number), levels, seed, choose=timed_choice).result.winners
            tally += Tally(int(winners == [seat]), int(winners == [1 - seat]), int(not winners))
        decided = Tally(tally.wins, tally.losses)
        low, high = decided.interval
        yield (
            f"{level} against {opponent}: {tally.wins} won, {tally.losses} lost, {tally.draws} drawn; "
            f"{decided.win_rate:.0%} of the decided ({low:.0%} to {high:.0%})"
        )
    yield from (f"{level} decides in: {spread(seconds[level])}" for level in levels_for(ruleset))


def random_positions(ruleset, seed):
    """Random legal moves, from fights between random sheets under random house rules."""
    random, positions = Random(seed), []
    while len(positions) < POSITIONS:
        setup = random_setup(ruleset, random)
        state, _ = engine.begin(ruleset, setup, SeededDice(random))
        for _ in range(MOVES_A_FIGHT):
            if not (waiting := engine.standing(ruleset, state, len(setup.sides)).waiting):
                break
            seat = random.choice(waiting)
            move = random_move(ruleset, state, seat, random)
            positions.append((state, setup.sides, seat, move))
            state, _ = engine.advance(ruleset, state, seat, move, SeededDice(random))
    return positions[:POSITIONS]


def odds(ruleset, given):
    seconds, simulated = [], 0
    for position in random_positions(ruleset, given.seed):
        with timed(seconds):
            found = forecast(ruleset, *position)
        simulated += bool(found and not found.exact)
    yield f"odds: {spread(seconds)}; {simulated} of {POSITIONS} simulated"


def moves(ruleset, given):
    positions, dice, seconds = random_positions(ruleset, given.seed), SeededDice(Random(given.seed)), []
    for _ in range(3):
        with timed(seconds):
            for state, _, seat, move in positions:
                engine.advance(ruleset, state, seat, move, dice)
    yield f"referee: {POSITIONS / median(seconds):,.0f} moves a second"


PARTS = {"wins": wins, "odds": odds, "moves": moves}


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--fights", type=int, default=100)
    parser.add_argument("--seed", default="benchmark", help="tune on any other")
    parser.add_argument("--rulesets", default=",".join(RULESETS))
    parser.add_argument("--parts", default=",".join(PARTS))
    given = parser.parse_args()
    for key in given.rulesets.split(","):
        for part in given.parts.split(","):
            for line in PARTS[part](RULESETS[key], given):
                print(f"{key:5} {line}", flush=True)


if __name__ == "__main__":
    main()

"""What a move costs under a rulebook, as a ratio to the Python ruleset that it copies, in CPU time.

python -m tests.benchmarks.rulebooks [--fights 60] [--passes 7]

Both play the same fights with the same dice, in alternating passes. A move is what the site asks of the referee for
one post: `advance`, and then `standing`.
"""

from argparse import ArgumentParser
from statistics import median
from time import process_time

from rulesets import engine, rulebook
from rulesets.dice import ScriptedDice
from rulesets.registry import RULESETS
from rulesets.scripts import replay
from tests.rulesets.rulebook.test_starters import random_script


def positions(scripts):
    """Each move, with the state before it."""
    for script in scripts:
        for step, entry in zip(replay(script).steps, script["moves"], strict=False):
            move = dict(entry)
            yield step.state, move.pop("by"), move.pop("dice"), move


def seconds_for(ruleset, moves):
    start = process_time()
    for state, seat, faces, move in moves:
        after, _ = engine.advance(ruleset, state, seat, move, ScriptedDice(faces))
        engine.standing(ruleset, after, 2)
    return process_time() - start


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--fights", type=int, default=60)
    parser.add_argument("--passes", type=int, default=7)
    given = parser.parse_args()
    for key in ("d20", "pool"):
        built_in, copy = RULESETS[key], rulebook.starter(key)
        scripts = [random_script(built_in, copy, seed) for seed in range(given.fights)]
        in_python = list(positions(scripts))
        in_the_book = list(positions(script | {"rulebook": copy.text} for script in scripts))
        passes = [(seconds_for(built_in, in_python), seconds_for(copy, in_the_book)) for _ in range(given.passes)]
        ratios = [book / python for python, book in passes]
        python, book = (1e6 * median(seconds) / len(in_python) for seconds in zip(*passes, strict=True))
        print(
            f"{key:5}{median(ratios):.2f} times ({min(ratios):.2f} to {max(ratios):.2f}): "
            f"{book:.0f} µs against {python:.0f} µs, over {len(in_python):,} moves"
        )


if __name__ == "__main__":
    main()

"""How often one boss beats three ready-made fighters, with a sparring partner in every seat.

python -m tests.benchmarks.bosses [FIGHTS]
"""

import sys
from random import Random

from rulesets import engine
from rulesets.scripts import ruleset_of
from rulesets.sparring.fights import spar, with_round_limit

SIDES = (0, 1, 1, 1)
GORM = {"strength": 14, "vitality": 8, "agility": 12, "magic": 14, "luck": 12, "school": "earth"}
D100 = {"points": [60, 38, 38, 38], "min_damage": True}
# The rules, the boss's sheet, the house rules, and each pair of HP and turns to try.
TRIALS = [
    ("roll-and-table", {}, {}, [(None, 1), (20, 3), (30, 3)]),
    ("d100", GORM, D100, [(None, 1), (20, 2), (30, 2)]),
]


def wins(key, sheet, options, fights):
    rules, won = ruleset_of({"ruleset": key}), 0
    for seed in range(fights):
        three = [dict(each.sheet) for each in Random(seed).sample(rules.guide.ready_made, 3)]
        setup = with_round_limit(engine.set_up(rules, options, [sheet, *three], SIDES))
        won += spar(rules, setup, ["fair"] * 4, seed).result.winners == [0]
    return won


if __name__ == "__main__":
    fights = int(sys.argv[1]) if sys.argv[1:] else 40
    for key, sheet, options, numbers in TRIALS:
        for hp, turns in numbers:
            own = {"max_hp": [hp, None, None, None], "turns": [turns, 1, 1, 1]}
            won = wins(key, sheet, options | own, fights)
            print(f"{key}, {hp or 'usual'} HP, {turns} a round: the boss won {won} of {fights}", flush=True)

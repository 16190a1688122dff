import json
from argparse import ArgumentParser
from pathlib import Path

from rulesets.commands.files import add_rulebook_option
from rulesets.commands.single import count_of_fights, refusing, script_in
from rulesets.errors import Illegal
from rulesets.ruleset import Setup
from rulesets.scripts import naming, read_opening
from rulesets.sparring import LEVELS
from rulesets.sparring.fights import spar, with_round_limit
from rulesets.sparring.levels import check_level


@refusing
def main(arguments: list[str]) -> int:
    parser = ArgumentParser(prog="riposte spar", description="Has sparring partners fight, and prints the scripts.")
    parser.add_argument("file", type=Path, help="a script with no moves")
    parser.add_argument("--levels", default="fair", help=f"one for each seat or side, or for all: {', '.join(LEVELS)}")
    parser.add_argument("--fights", type=count_of_fights, default=1)
    parser.add_argument("--seed", default="0", help="the same seed gives the same fights")
    add_rulebook_option(parser)
    given = parser.parse_args(arguments)

    script = script_in(given.file, given.rulebook)
    ruleset, as_given, _ = read_opening(script)
    if script.get("moves", []) != []:
        raise Illegal("Must be empty: the sparring partners make every move.", "moves")
    levels, setup = _level_of_each_seat(given.levels, as_given), with_round_limit(as_given)
    limit = {key: value for key, value in setup.options.items() if value != as_given.options[key]}
    opening = {**naming(ruleset), "options": script.get("options", {}) | limit, "fighters": script["fighters"]}
    for number in range(given.fights):
        fight = spar(ruleset, setup, levels, f"{given.seed} {number}")
        print(json.dumps({**opening, "dice": fight.dice, "moves": fight.moves}), flush=True)
    return 0


def _level_of_each_seat(text: str, setup: Setup) -> list[str]:
    levels, seats = [level.strip() for level in text.split(",")], len(setup.sides)
    for level in levels:
        check_level(level)
    if len(levels) == seats:
        return levels
    if len(levels) not in (1, len(set(setup.sides))):
        raise Illegal(f"Name one level, or one for each side, or one for each of the {seats} seats.", "levels")
    return [levels[side % len(levels)] for side in setup.sides]

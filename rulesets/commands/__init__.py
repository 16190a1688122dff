"""Commands that need neither the database nor the data folder."""

import sys
from importlib import import_module

COMMANDS = {
    "replay": "play a fight script, and print what happens",
    "verify": "check the dice, moves and statuses of an exported record",
    "sheet": "read a sheet as people type it, and print it as JSON",
    "odds": "give the exact chances of a script's last move",
    "spar": "have sparring partners fight, and print the scripts",
    "lab": "play sheets against each other, and print their win rates",
    "rulebook": "print a starter rulebook to copy, or list them",
    "check-ruleset": "test that a ruleset or a rulebook file keeps the contract, and explain each failure",
}
CUT_SHORT = 141  # as a shell reports a closed pipe. A check that did not finish must not seem to have passed


def run(name: str, arguments: list[str]) -> int:
    status = CUT_SHORT
    try:
        status = int(import_module(f"{__name__}.{name.replace('-', '_')}").main(arguments))
        print(end="", flush=True)
    except BrokenPipeError:  # the reader, such as `head`, has had enough
        sys.stdout = None  # or Python would flush it again as it exits
    return status

import sys
from argparse import ArgumentParser

from rulesets.rulebook import STARTERS, starter, starter_text
from rulesets.rulebook.flaws import unknown


def main(arguments: list[str]) -> int:
    parser = ArgumentParser(prog="riposte rulebook", description="Prints a starter rulebook as a TOML file.")
    parser.add_argument("key", nargs="?", help="leave it out to list them")
    key = parser.parse_args(arguments).key
    if key is None:
        for each in STARTERS:
            print(f"{each:16}{starter(each).guide.summary}")
    elif key in STARTERS:
        print(starter_text(key), end="")
    else:
        print(unknown(key, "a starter", STARTERS), file=sys.stderr)
        return 2
    return 0

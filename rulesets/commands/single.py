"""What the commands that read a single script share."""

import sys
from argparse import ArgumentTypeError
from collections.abc import Callable
from functools import wraps
from pathlib import Path

from rulesets.commands.files import Unreadable, read_scripts, with_rulebook
from rulesets.errors import Illegal, quoted
from rulesets.ruleset import Json
from rulesets.words import named

Main = Callable[[list[str]], int]

SEATS = [f"Seat {seat}" for seat in range(10)]
MOST_FIGHTS = 100_000


def refusing(main: Main) -> Main:
    """Ends a command as `replay` does: with 2 for a file that cannot be read, and 1 for what is illegal."""

    @wraps(main)
    def run(arguments: list[str]) -> int:
        try:
            return main(arguments)
        except Unreadable as problem:
            print(problem, file=sys.stderr)
            return 2
        except Illegal as problem:
            print(named(str(problem), SEATS), file=sys.stderr)
            return 1
        except BrokenPipeError:  # the reader, such as `head`, has had enough
            sys.stdout = None
            return 0

    return run


def script_in(path: Path, rulebook: Path | None = None) -> Json:
    script, *others = with_rulebook(read_scripts(path), rulebook)
    if others:
        raise Illegal(f"{path} must hold one script, and holds {1 + len(others)}.")
    if not isinstance(script, dict):
        raise Illegal(f"A script must be an object, not {quoted(script)}.")
    return script


def count_of_fights(text: str) -> int:
    if not (text.isdecimal() and 1 <= int(text) <= MOST_FIGHTS):
        raise ArgumentTypeError(f"must be a whole number from 1 to {MOST_FIGHTS:,}")
    return int(text)

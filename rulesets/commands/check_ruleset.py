import sys
import traceback
from argparse import ArgumentParser
from collections.abc import Iterator
from itertools import dropwhile
from pathlib import Path
from textwrap import indent

import rulesets
from rulesets.checking.checkup import PROMISES
from rulesets.checking.contract import BrokenContractError
from rulesets.plugins import Unfit
from rulesets.registry import ENTRY_POINT_GROUP, LEFT_OUT, RULESETS
from rulesets.words import SEAT_MARK, listed

LOADS = "It loads, and its ready-made fighters can begin a fight"


def main(arguments: list[str]) -> int:
    parser = ArgumentParser(prog="riposte check-ruleset", description="Tests that a ruleset keeps the contract.")
    parser.add_argument("key", help="the ruleset's key, which is also the name of its entry point")
    parser.add_argument("--fights", type=int, default=40, help="how many random fights to play (default: 40)")
    given = parser.parse_args(arguments)
    if given.fights < 1:
        parser.error("--fights must be at least 1")
    if given.key in LEFT_OUT:
        report(LOADS, LEFT_OUT[given.key])
        return 1
    if given.key not in RULESETS:
        print(f"There is no ruleset {given.key!r}, only {listed(RULESETS)}.", file=sys.stderr)
        print(f"A plug-in must be installed, and declare an entry point in {ENTRY_POINT_GROUP}.", file=sys.stderr)
        return 2

    report(LOADS)
    all_kept = True
    for promise, check in PROMISES.items():
        try:
            check(RULESETS[given.key], given.fights)
        except (Exception, SystemExit) as failure:
            report(promise, failure)
            all_kept = False
        else:
            report(promise)
    return 0 if all_kept else 1


def report(promise: str, failure: BaseException | None = None) -> None:
    print(f"{'FAILED' if failure else 'ok':8}{promise}.", flush=True)
    if failure:
        print(indent(SEAT_MARK.sub(r"seat \1", "\n".join(_explanation(failure))), " " * 8))


def _explanation(failure: BaseException) -> Iterator[str]:
    if isinstance(failure, BrokenContractError | Unfit):
        yield str(failure)
        yield from getattr(failure, "__notes__", [])
        return
    # The author wants their own lines, not the way that Riposte came to them.
    frames = traceback.extract_tb(failure.__traceback__)
    theirs = list(dropwhile(lambda frame: _is_plumbing(frame.filename), frames))
    yield "It crashed:"
    yield "".join([*traceback.format_list(theirs or frames[-3:]), *traceback.format_exception_only(failure)]).rstrip()


def _is_plumbing(filename: str) -> bool:
    return Path(filename).is_relative_to(Path(rulesets.__file__).parent) or "importlib" in filename

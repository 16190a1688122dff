import sys
import traceback
from argparse import ArgumentParser
from collections.abc import Iterator
from itertools import dropwhile
from pathlib import Path
from textwrap import indent

import rulesets
from rulesets import rulebook
from rulesets.checking.checkup import PROMISES
from rulesets.checking.contract import BrokenContractError
from rulesets.commands.files import Unreadable, read_text
from rulesets.plugins import KEY, Unfit
from rulesets.registry import ENTRY_POINT_GROUP, LEFT_OUT, RULESETS
from rulesets.rulebook import Flaw
from rulesets.ruleset import AnyRuleset
from rulesets.scripts import ruleset_of
from rulesets.words import SEAT_MARK, listed

LOADS = "It loads, and its ready-made fighters can begin a fight"


def main(arguments: list[str]) -> int:
    parser = ArgumentParser(prog="riposte check-ruleset", description="Tests that a ruleset keeps the contract.")
    parser.add_argument("key", help="a rulebook's TOML file, or a ruleset's key, which is the name of its entry point")
    parser.add_argument("--fights", type=int, default=40, help="how many random fights to play (default: 40)")
    given = parser.parse_args(arguments)
    if given.fights < 1:
        parser.error("--fights must be at least 1")
    try:
        ruleset = _find(given.key)
    except Unreadable as problem:
        print(problem, file=sys.stderr)
        return 2
    except Flaw as flaw:
        report(LOADS, flaw)
        return 1
    report(LOADS, LEFT_OUT.get(given.key) if ruleset is None else None)
    return 0 if ruleset and _keeps_its_promises(ruleset, given.fights) else 1


def _find(key: str) -> AnyRuleset | None:
    """None for a plug-in that failed to load."""
    if key in LEFT_OUT:
        return None
    if key in RULESETS or key in rulebook.PLAYABLE_STARTERS:
        return ruleset_of({"ruleset": key})
    if not KEY.fullmatch(key) or Path(key).is_file():
        return rulebook.load(read_text(Path(key), rulebook.LARGEST_RULEBOOK))
    raise Unreadable(
        f"There is no ruleset {key!r}, only {listed(RULESETS)}.\n"
        f"A plug-in must be installed, and declare an entry point in {ENTRY_POINT_GROUP}."
    )


def _keeps_its_promises(ruleset: AnyRuleset, fights: int) -> bool:
    all_kept = True
    for promise, check in PROMISES.items():
        try:
            check(ruleset, fights)
        except (Exception, SystemExit) as failure:
            report(promise, failure)
            all_kept = False
        else:
            report(promise)
    if all_kept and isinstance(ruleset, rulebook.Rulebook):
        for warning in rulebook.warnings(ruleset):
            print(f"{'warning':8}{warning}")
    return all_kept


def report(promise: str, failure: BaseException | None = None) -> None:
    print(f"{'FAILED' if failure else 'ok':8}{promise}.", flush=True)
    if failure:
        print(indent(SEAT_MARK.sub(r"seat \1", "\n".join(_explanation(failure))), " " * 8))


def _explanation(failure: BaseException) -> Iterator[str]:
    if isinstance(failure, BrokenContractError | Unfit | Flaw):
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

"""Reading the files that commands are given."""

import json
import re
from argparse import ArgumentParser
from pathlib import Path

from rulesets.rulebook import LARGEST_RULEBOOK, Flaw, Rulebook, load

LARGEST_FILE = 128 * 1024 * 1024
BLANK = re.compile(r"\s*")


class Unreadable(Exception):
    pass


def read_text(path: Path, largest: int = LARGEST_FILE) -> str:
    try:
        with path.open("rb") as file:
            # A pipe has no size to ask for, so the reading has a limit too.
            content = None if path.stat().st_size > largest else file.read(largest + 1)
        if content is None or len(content) > largest:
            raise Unreadable(f"{path} is too large: the limit is {largest:,} bytes.")
        return content.decode("utf-8-sig")
    except OSError as error:
        raise Unreadable(f"Cannot read {path}: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        raise Unreadable(f"{path} is not UTF-8 text. Save it as UTF-8, and try again.") from error


def read_rulebook(path: Path) -> Rulebook:
    try:
        return load(read_text(path, LARGEST_RULEBOOK))
    except Flaw as flaw:
        raise Unreadable(f"{path} is not a rulebook that can be played. {flaw}") from None


def with_rulebook(scripts: list[object], path: Path | None) -> list[object]:
    """The scripts, each under that rulebook whatever `ruleset` it names."""
    embedded = {"rulebook": read_rulebook(path).text} if path else {}
    return [script | embedded if isinstance(script, dict) else script for script in scripts]


def add_rulebook_option(parser: ArgumentParser) -> None:
    parser.add_argument("--rulebook", type=Path, metavar="FILE", help="a TOML file, to use in place of the ruleset")


def read_scripts(path: Path) -> list[object]:
    """Each JSON value in a file, so one script over many lines reads as well as one script a line."""
    text, decoder = read_text(path), json.JSONDecoder()
    scripts: list[object] = []
    position = 0
    while (blank := BLANK.match(text, position)) and blank.end() < len(text):
        try:
            script, position = decoder.raw_decode(text, blank.end())
        except json.JSONDecodeError as error:
            raise Unreadable(f"{path} is not JSON: {error}.") from error
        except ValueError as error:
            raise Unreadable(f"{path} holds a number with too many digits.") from error
        except RecursionError as error:
            raise Unreadable(f"{path} is nested too deeply to be a script.") from error
        scripts.append(script)
    if not scripts:
        raise Unreadable(f"{path} is empty.")
    return scripts

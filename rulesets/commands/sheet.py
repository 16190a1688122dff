import json
import sys
from argparse import ArgumentParser
from pathlib import Path

from rulesets import engine, pasted
from rulesets.commands.files import Unreadable, add_rulebook_option, read_rulebook, read_text
from rulesets.errors import Illegal, quoted
from rulesets.forms.answers import without_blanks
from rulesets.registry import RULESETS
from rulesets.ruleset import AnyRuleset, Json
from rulesets.scripts import ruleset_of
from rulesets.words import listed


def main(arguments: list[str]) -> int:
    parser = ArgumentParser(prog="riposte sheet", description="Reads a sheet as people type it, and prints it as JSON.")
    parser.add_argument("file", type=Path, help=f"text or exported JSON, up to {pasted.LARGEST_SHEET:,} bytes")
    parser.add_argument("--ruleset", metavar="KEY", help=listed(RULESETS, "or"))
    parser.add_argument(
        "--option", action="append", default=[], metavar="KEY=VALUE", help="a house rule, such as points=9"
    )
    parser.add_argument("--lines", action="store_true", help="show what each line gave, even if nothing is left out")
    add_rulebook_option(parser)
    given = parser.parse_args(arguments)
    if not (given.ruleset or given.rulebook):
        parser.error("give --ruleset or --rulebook")
    try:
        ruleset = read_rulebook(given.rulebook) if given.rulebook else ruleset_of({"ruleset": given.ruleset})
        return _print_sheet(ruleset, given.file, dict(map(_house_rule, given.option)), lines=given.lines)
    except (Unreadable, Illegal) as error:
        print(error, file=sys.stderr)
        return 1


def _print_sheet(ruleset: AnyRuleset, file: Path, house_rules: Json, *, lines: bool) -> int:
    options = engine.read_options(ruleset, house_rules, seats=1).clean()
    fighter = pasted.read(ruleset, read_text(file, pasted.LARGEST_SHEET), options)
    options = engine.read_options(ruleset, fighter.built_for | house_rules, seats=1).clean()
    form = pasted.fill_in(ruleset, fighter, options, seat=0)
    for line in fighter.lines if lines or fighter.left_out or not form.ok else ():
        print(_account_of(line), file=sys.stderr)
    for message in [*form.problems, *pasted.remarks(fighter, form)]:
        print(message, file=sys.stderr)
    if not form.ok:
        return 1
    print(json.dumps({"name": fighter.name, "sheet": without_blanks(form.clean())}))
    return 0


def _account_of(line: pasted.Reading) -> str:
    parts = [*line.read, *(f"left out: {quoted(words)}" for words in line.left_out)]
    return f"{quoted(line.text)} -> {'; '.join(parts) or 'nothing to keep'}"


def _house_rule(text: str) -> tuple[str, object]:
    key, equals, value = text.partition("=")
    if not equals:
        raise Illegal(f"Write a house rule as KEY=VALUE, not {quoted(text)}.")
    try:
        return key, json.loads(value)
    except (ValueError, RecursionError):
        return key, value

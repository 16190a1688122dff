import json
import sys
from argparse import ArgumentParser
from collections.abc import Iterator, Sequence
from pathlib import Path

from rulesets.commands.files import LARGEST_FILE, Unreadable, add_rulebook_option, read_scripts, with_rulebook
from rulesets.events import Event
from rulesets.scripts import Replay, replay
from rulesets.words import named, who


def main(arguments: list[str]) -> int:
    parser = ArgumentParser(prog="riposte replay", description="Plays fight scripts, and prints what happens.")
    parser.add_argument("file", type=Path, help=f"one script, or one script a line; {LARGEST_FILE >> 20} MB at most")
    parser.add_argument("--json", action="store_true", help="print one line of JSON for each script")
    add_rulebook_option(parser)
    given = parser.parse_args(arguments)
    try:
        scripts = with_rulebook(read_scripts(given.file), given.rulebook)
    except Unreadable as error:
        print(error, file=sys.stderr)
        return 2

    all_legal = True
    for played in map(replay, scripts):
        print(json.dumps(played.as_json()) if given.json else transcript(played))
        all_legal &= played.error is None
    return 0 if all_legal else 1


def transcript(played: Replay) -> str:
    return named("\n".join(_lines(played)), played.names) + "\n"


def _lines(played: Replay) -> Iterator[str]:
    for number, step in enumerate(played.steps):
        author = "a judge's marks" if step.is_a_judges else "a ruling" if step.seat is None else f"by {who(step.seat)}"
        yield f"Move {number - 1}, {author}" if number else "The start"
        yield from _event_lines(step.events, "  ")
        yield from (f"    {who(seat)}: {status}" for seat, status in enumerate(step.standing.fighters))
    if played.error:
        where = "The script" if played.refused_move is None else f"Move {played.refused_move}"
        yield f"{where} is illegal. {played.error}"
    else:
        last = played.steps[-1].standing
        yield from (f"{who(seat)} to {duty.task}." for seat, duty in last.duties.items())
        yield from (f"Judge {judge + 1} to answer." for judge in last.judges)
        if last.result:
            yield f"{last.result}."


def _event_lines(events: Sequence[Event], indent: str) -> Iterator[str]:
    for event in events:
        yield f"{indent}{event}"
        yield from _event_lines(event.details, indent + "   ")

import json
from argparse import ArgumentParser
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict
from pathlib import Path

from rulesets import lab
from rulesets.commands.files import add_rulebook_option
from rulesets.commands.single import count_of_fights, refusing, script_in
from rulesets.forms import Form
from rulesets.forms.answers import JsonAnswers
from rulesets.lab import Experiment, Tally
from rulesets.ruleset import Json
from rulesets.scripts import ruleset_of
from rulesets.sparring import LEVELS

MOST_FIGHTERS = 16

Grid = list[list[Tally | None]]

TABLES: dict[str, Callable[[Tally], str]] = {
    "Win rate": lambda tally: f"{tally.win_rate:.0%} ({tally.interval[0] * 100:.0f}–{tally.interval[1] * 100:.0f})",
    "Rounds": lambda tally: f"{tally.mean_rounds:.1f}",
    "Stalled": lambda tally: f"{tally.stall_rate:.0%}",
}


@refusing
def main(arguments: list[str]) -> int:
    parser = ArgumentParser(prog="riposte lab", description="Has each fighter meet each other, and prints who wins.")
    parser.add_argument("file", type=Path, help="a script with no moves; the ready-made fighters join fewer than two")
    parser.add_argument("--fights", type=count_of_fights, default=20, help="for each pairing, half from each seat")
    parser.add_argument("--level", choices=LEVELS, default="fair", help="of the partner that plays both")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--json", action="store_true", help="print JSON in place of tables")
    add_rulebook_option(parser)
    given = parser.parse_args(arguments)

    experiment, names = _read(script_in(given.file, given.rulebook), given.level, given.seed)
    lab.check(experiment)
    tallies = {pairing: lab.play(experiment, pairing, range(given.fights)) for pairing in lab.pairings(len(names))}
    grid = lab.grid(tallies, len(names))
    print(json.dumps(_as_json(names, grid)) if given.json else "\n\n".join(_tables(names, grid)))
    return 0


def _read(script: Json, level: str, seed: int) -> tuple[Experiment, list[str]]:
    ruleset, form = ruleset_of(script), Form(JsonAnswers(script))
    names = []
    for place, fighter in enumerate(form.repeat("fighters", "Fighters", item="Fighter", most=MOST_FIGHTERS)):
        names.append(fighter.text("name", "The name", default=f"Fighter {place}"))
        fighter.group("sheet", "The sheet", required=True).ignore_rest()
    form.ignore_rest()
    form.finish().clean()

    sheets = [fighter["sheet"] for fighter in script.get("fighters") or []]
    if len(sheets) < 2:
        names += [each.name for each in ruleset.guide.ready_made]
        sheets += [dict(each.sheet) for each in ruleset.guide.ready_made]
    return Experiment(ruleset, script.get("options", {}), sheets, level, seed), names


def _as_json(names: Sequence[str], grid: Grid) -> Json:
    def figures(tally: Tally | None) -> Json | None:
        rates = ("win_rate", "interval", "mean_rounds", "stall_rate")
        return asdict(tally) | {rate: getattr(tally, rate) for rate in rates} if tally else None

    return {
        "fighters": [
            {"name": name, "overall": figures(lab.overall(row)), "against": list(map(figures, row))}
            for name, row in zip(names, grid, strict=True)
        ]
    }


def _tables(names: Sequence[str], grid: Grid) -> Iterator[str]:
    """In Markdown, which also reads well as it is."""
    for title, cell in TABLES.items():
        rows = [[title, *names, "Overall"]]
        for name, row in zip(names, grid, strict=True):
            rows.append([name, *(cell(tally) if tally else "" for tally in [*row, lab.overall(row)])])
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        rows.insert(1, ["-" * width for width in widths])
        yield "\n".join(f"| {' | '.join(map(str.ljust, row, widths))} |" for row in rows)

import sys
from argparse import ArgumentParser
from collections.abc import Iterable, Iterator
from pathlib import Path

from rulesets.commands.files import Unreadable, read_scripts
from rulesets.errors import quoted
from rulesets.ruleset import Json
from rulesets.verify import FORMAT, Findings, Mismatch, verify
from rulesets.words import counted, listed


def main(arguments: list[str]) -> int:
    parser = ArgumentParser(prog="riposte verify", description="Checks a fight's dice, moves and statuses, offline.")
    parser.add_argument("file", type=Path, help="the JSON record, from the fight's Export page")
    try:
        findings = verify(read_record(parser.parse_args(arguments).file))
    except Unreadable as error:
        print(error, file=sys.stderr)
        return 2
    except Mismatch as mismatch:
        print(f"Not verified. The first mismatch is in {mismatch}")
        return 1
    print("\n".join(report(findings)))
    return 0 if findings.record.fairness.seed else 1


def read_record(path: Path) -> Json:
    record, *others = read_scripts(path)
    if others or not isinstance(record, dict) or "format" not in record:
        raise Unreadable(f"{path} is not a fight's record. Download one from the fight's Export page.")
    if type(record["format"]) is not int or record["format"] != FORMAT:
        raise Unreadable(f"{path} is in format {quoted(record['format'])}, and this copy of Riposte reads {FORMAT}.")
    return record


def report(findings: Findings) -> Iterator[str]:
    fairness = findings.record.fairness
    dice = counted(len(fairness.rolls), "die", "dice")
    if fairness.seed:
        yield "Verified, except as listed below." if findings.unchecked or findings.reworded else "Verified."
        yield f"Checked: the seed matches its commitment, and gives every roll ({dice})."
    else:
        yield "Not verified: the record has no seed. It is sealed until the fight ends, so export it again then."
        yield f"Not checked: that the seed matches its commitment, and that it gives the rolls ({dice})."
    yield f"Checked: {counted(findings.refereed, 'move')} refereed again, to the same states and statuses."
    if unchecked := findings.unchecked:
        yield f"Unchecked: {_places(unchecked)}. Older rules had a part there, and today's give something else."
        yield from (f"  {difference}" for difference in unchecked.values())
    if findings.unchecked_ending:
        yield "The move that ended the fight is among those, so the result is unchecked."
    if reworded := findings.reworded:
        yield f"Worded differently, with the same dice, states and statuses: {_places(reworded)}."
        yield f"  The first is in {next(iter(reworded.values()))}"
        yield "  Words decide nothing, but they can be forged. `riposte replay` tells the fight in today's."
    yield f"Compare this commitment with the fingerprint that the fight showed at its start: {fairness.commitment}"


def _places(numbers: Iterable[int]) -> str:
    return listed(f"post {number}" if number else "the opening" for number in numbers)

import json

import pytest

from rulesets.commands import sheet
from rulesets.pasted import LARGEST_SHEET

TEXT = "Zoë\nAttack 3, Defence 2, Weight 1, Strength 1, Speed 2, Resistance 2\n"
ASH = {"attack": 3, "defence": 2, "weight": 1, "strength": 1, "speed": 2, "resistance": 2}


@pytest.fixture
def run(tmp_path, capsys):
    def run(content, *arguments):
        file = tmp_path / "sheet.txt"
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        status = sheet.main(["--ruleset", "pool", str(file), *arguments])
        return status, *capsys.readouterr()

    return run


def test_it_prints_the_name_and_sheet_and_reads_its_own_output(run):
    status, output, errors = run(TEXT)
    assert (status, json.loads(output), errors) == (0, {"name": "Zoë", "sheet": ASH}, "")
    assert run(output) == (0, output, "")


@pytest.mark.parametrize("text", [TEXT, json.dumps({"name": "Zoë", **ASH}, indent=2)])
def test_a_byte_order_mark_and_crlf_change_nothing(run, text):
    assert run(text.replace("\n", "\r\n").encode("utf-8-sig")) == run(TEXT)


def test_it_shows_each_line_when_something_is_left_out_or_when_asked(run):
    status, output, errors = run(f"{TEXT}Age: 27")
    assert (status, output) == run(TEXT)[:2]
    assert errors.splitlines()[0::2] == ['"Zoë" -> Name: Zoë', '"Age: 27" -> left out: "Age: 27"']
    assert "Attack: 3; Defence: 2" in run(TEXT, "--lines")[2]


def test_house_rules_come_from_the_file_or_the_command_line(run):
    boss = TEXT.replace("3", "7")
    exported = json.dumps({"sheet": ASH | {"attack": 7}, "built_for": {"points": 9}})
    assert [run(boss)[0], run(boss, "--option", "points=9")[0]] == [1, 0]
    assert [run(exported)[0], run(exported, "--option", "points=5")[0]] == [0, 1]


@pytest.mark.parametrize(
    ("content", "arguments", "cause"),
    [
        (TEXT, ["--ruleset", "chess"], "chess"),
        (TEXT, ["--option", "pints=9"], "pints"),
        (TEXT, ["--option", "points"], "KEY=VALUE"),
        (TEXT, ["--option", "points=lots"], "lots"),
        (TEXT.encode("utf-16"), [], "UTF-8"),
        (b" " * (LARGEST_SHEET + 1), [], "100,000 bytes"),
        ("word " * 5000, [], "20,000"),
        ('{"attack": 3,', [], "not valid JSON"),
        ('{"attack": 3, "attack": 1}', [], '"attack" is given twice'),
        ('{"attack": ' + "[" * 50_000, [], "too deeply"),
        ('{"attack": ' + "9" * 5000 + "}", [], "too long"),
        ('{"name": "\\ud800"}', [], "half of a character"),
        ('{"luck": 3}', [], "luck"),
        ('[{"attack": 3}]', [], "one fighter at a time"),
        ('{"format": 2, "sheet": {}}', [], "format 2"),
        ('{"ruleset": "d20", "sheet": {}}', [], "d20"),
        ('{"name": 7, "sheet": {}}', [], "must be text"),
        ('{"level": 7, "sheet": {}}', [], "level"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_refusal_exits_1_with_its_cause(run, content, arguments, cause):
    status, output, errors = run(content, *arguments)
    assert (status, output) == (1, "")
    assert cause in errors

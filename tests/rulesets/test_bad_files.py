import json

import pytest

from fights.exports.record import write_record
from rulesets import commands
from rulesets.checking.contract import checked_fight
from rulesets.commands.files import LARGEST_FILE
from rulesets.registry import RULESETS
from tests import cast
from tests.spoiling import spoiled_copies

each_command = pytest.mark.parametrize("command", ["replay", "verify", "odds"])


@each_command
@pytest.mark.parametrize(
    ("content", "reason"),
    [(b"", "empty"), (b"\xff\xfe", "UTF-8"), (b"\x00", "not JSON"), (b"[" * 10**5, "deeply"), (b"9" * 10**5, "number")],
    ids=["empty", "binary", "NUL", "deep", "huge"],
)
def test_an_unreadable_file_is_refused_with_the_reason(command, content, reason, tmp_path, capsys):
    (file := tmp_path / "file").write_bytes(content)
    assert commands.run(command, [str(file)]) == 2
    assert reason in capsys.readouterr().err.replace(str(file), "")


@each_command
def test_a_file_over_the_limit_is_refused(command, tmp_path, capsys):
    with (tmp_path / "file").open("wb") as file:
        file.truncate(LARGEST_FILE + 1)
    assert commands.run(command, [file.name]) == 2
    assert f"{LARGEST_FILE:,} bytes" in capsys.readouterr().err


@pytest.mark.parametrize("ruleset", RULESETS)
def test_replay_answers_for_every_spoiled_script(ruleset, tmp_path, capsys):
    script = checked_fight(RULESETS[ruleset], 1)
    script["moves"][4:] = [{"ruling": "note", "seat": 0, "text": "Wet"}, {"ruling": "take_back"}]
    (file := tmp_path / "file").write_text("\n".join(map(json.dumps, spoiled_copies(script, 150))))
    assert commands.run("replay", [str(file), "--json"]) == 1
    assert len(capsys.readouterr().out.splitlines()) == 150
    assert commands.run("replay", [str(file)]) == 1


@pytest.mark.parametrize("ruleset", RULESETS)
def test_verify_answers_for_every_spoiled_record(ada, ben, ruleset, tmp_path):
    fight = cast.play_at_random(cast.begun(ada, ben, ruleset=ruleset), moves=2)
    for record in spoiled_copies(json.loads("".join(write_record(fight))), 80):
        (file := tmp_path / "file").write_text(json.dumps(record))
        assert commands.run("verify", [str(file)]) in (0, 1, 2)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_odds_answers_for_every_spoiled_script(ruleset, tmp_path):
    script = checked_fight(RULESETS[ruleset], 1)
    del script["moves"][2:], script["moves"][1]["dice"]
    for spoiled in spoiled_copies(script, 60):
        (file := tmp_path / "file").write_text(json.dumps(spoiled))
        assert commands.run("odds", [str(file)]) in (0, 1, 2)

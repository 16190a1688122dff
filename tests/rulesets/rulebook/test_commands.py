import json

import pytest

from rulesets import commands, rulebook
from tests.rulesets.rulebook.books import DUEL, EXAMPLES, HEAD

OPENING = {"ruleset": "ego", "options": {"first": 0}, "fighters": [{"sheet": {}}, {"sheet": {}}]}
UNDER = ["--rulebook", str(EXAMPLES["critical-chain"])]


@pytest.fixture
def run(tmp_path, capsys):
    def run(command, content, *arguments, name="file"):
        (file := tmp_path / name).write_text(content if isinstance(content, str) else json.dumps(content))
        return commands.run(command, [str(file), *arguments]), "".join(capsys.readouterr())

    return run


def test_rulebook_lists_the_starters_and_prints_one(capsys):
    assert commands.run("rulebook", []) == 0
    assert tuple(line.split()[0] for line in capsys.readouterr().out.splitlines()) == rulebook.STARTERS
    assert commands.run("rulebook", ["judged"]) == 0
    assert rulebook.load(capsys.readouterr().out).guide.name == "Judged"
    assert commands.run("rulebook", ["judge"]) == 2
    assert 'Did you mean "judged"?' in capsys.readouterr().err


def test_the_check_passes_with_a_warning_and_fails_with_the_place(run):
    sound = HEAD + DUEL + "actions.hit.steps.lose.target.hp = 20\n"
    status, printed = run("check-ruleset", sound + "effects.dazed = {}", "--fights", "1", name="book.toml")
    assert (status, printed.splitlines()[-1]) == (0, 'warning No step gives the effect "dazed".')
    status, printed = run("check-ruleset", sound.replace("target.hp", "target.hq"), name="book.toml")
    assert status == 1
    assert "At line 5, actions.hit.steps.lose" in printed
    assert commands.run("check-ruleset", ["missing.toml"]) == 2


def test_the_check_passes_rules_that_chance_alone_cannot_keep(run):
    text = f"""{HEAD}{DUEL}meters.mana = 0
sheet = {{ a.most = 200, b.most = 200, c.most = 200 }}
limits.needs = "a = 7 and b = 8 and c = 9"
ready_made = [{{ name = "Only", sheet = {{ a = 7, b = 8, c = 9 }} }}]
actions.hit = {{ ask = {{ x.most = 200, y.most = 200 }}, cost.mana = "x + y", steps.lose.target.hp = 20 }}"""
    assert run("check-ruleset", text, "--fights", "1", name="book.toml")[0] == 0


def test_replay_uses_the_rulebook_whatever_the_script_names(run):
    status, printed = run(
        "replay", OPENING | {"moves": [{"by": 0, "action": "attack", "dice": [95]}]}, "--json", *UNDER
    )
    assert status == 0
    assert json.loads(printed)["steps"][-1] == {
        "waiting": [0],
        "fighters": [{"health": 5}, {"health": 3}],
        "result": None,
    }


def test_odds(run):
    status, printed = run("odds", OPENING | {"moves": [{"by": 0, "action": "attack"}]}, *UNDER)
    chances = {outcome["hp"][1]: outcome["chance"] for outcome in json.loads(printed)["outcomes"]}
    assert (status, chances) == (0, {3: "1/10", 4: "2/5", 5: "1/2"})


def test_what_spar_prints_replays_with_nothing_else(run):
    three = OPENING | {"fighters": [{"sheet": {}, "side": side} for side in range(3)]}
    status, scripts = run("spar", three, "--levels", "easy,fair,hard", "--fights", "2", *UNDER)
    assert status == 0
    status, printed = run("replay", scripts, "--json")
    assert status == 0
    assert [len(json.loads(line)["steps"][-1]["result"]["winners"]) for line in printed.splitlines()] == [1, 1]


def test_the_lab_finds_the_better_sheet(run):
    fighters = [{"name": "Fresh", "sheet": {}}, {"name": "Spent", "sheet": {"freshness": 5}}]
    status, printed = run(
        "lab", {"fighters": fighters}, "--fights", "10", "--json", "--rulebook", str(EXAMPLES["energy-loss"])
    )
    assert (status, [each["overall"]["wins"] for each in json.loads(printed)["fighters"]]) == (0, [10, 0])


def test_sheet(run):
    status, printed = run("sheet", "Name: Ash\nThreshold: 60", "--rulebook", str(EXAMPLES["under-threshold"]))
    assert (status, json.loads(printed)) == (0, {"name": "Ash", "sheet": {"threshold": 60, "hardiness": 3}})


@pytest.mark.parametrize("command", ["replay", "odds", "spar", "lab", "sheet"])
def test_a_faulty_rulebook_is_named_with_its_line(command, run, tmp_path):
    (faulty := tmp_path / "faulty.toml").write_text(HEAD + "meters.hp = 'd6 +'")
    status, printed = run(command, OPENING, "--rulebook", str(faulty))
    assert status in (1, 2)
    assert "faulty.toml is not a rulebook that can be played. At line 3" in printed

"""The example client, against a real server that has the example plug-in, and another that is broken."""

import subprocess
import sys
from random import Random

import pytest

from examples.client import Bot, duel
from rulesets.registry import BUILT_IN
from rulesets.scripts import replay
from rulesets.verify import verify
from tests.server import ROOT, Server

KEYS = [*(ruleset.key for ruleset in BUILT_IN), "joust"]


@pytest.fixture(scope="module")
def server(installed, tmp_path_factory):
    folder = tmp_path_factory.mktemp("plugged")
    (metadata := folder / "broken-1.dist-info").mkdir()
    (metadata / "METADATA").write_text("Name: broken\nVersion: 1\n")
    (metadata / "entry_points.txt").write_text("[riposte.rulesets]\nbroken = no_such_module:Rules\n")
    server = Server(folder, [sys.executable, "manage.py"])
    server.environment |= {"PYTHONPATH": f"{installed}:{folder}"}
    yield server.start()
    server.stop()
    assert "Traceback" not in server.log


def test_the_site_starts_without_the_broken_plugin_and_says_so(server):
    offered = [ruleset["key"] for ruleset in Bot(server.url, "Bot", Random(0)).call("/rulesets")]
    assert offered[: len(KEYS)] == KEYS  # the starter rulebooks follow
    assert "broken" not in offered
    assert "riposte check-ruleset broken" in server.log


@pytest.mark.parametrize("key", KEYS)
def test_a_client_that_knows_no_rules_plays_to_a_result_that_verifies(server, joust, key):
    record = duel(server.url, key, Random(0))
    assert replay(record).as_json()["steps"][-1]["result"] == record["posts"][-1]["result"] is not None
    assert record["fairness"]["seed"]
    assert verify(record).refereed == len(record["moves"])


def test_the_client_runs_as_the_guide_says(server):
    command = [sys.executable, "-I", "-S", ROOT / "examples/client.py", server.url, "joust"]
    run = subprocess.run(command, capture_output=True, text=True, check=True, timeout=300)
    (record := server.folder / "record.json").write_text(run.stdout)
    assert server.run("verify", record).stdout.startswith("Verified.")

"""The floors in pyproject.toml are true. This is the one test that needs the package index."""

import subprocess
import sys

import pytest

from tests.server import ROOT

TOOLS = ("aiosmtpd", "beautifulsoup4", "hypothesis", "pytest", "pytest-asyncio", "pytest-django", "pytest-xdist")
# Between them, they use every dependency.
TESTS = (
    "tests/accounts/test_social.py",
    "tests/characters/test_portraits.py",
    "tests/config/test_servers.py",
    "tests/faults/test_two_processes.py::test_a_post_on_one_reaches_a_reader_on_the_other",
    "tests/fights/api/test_bad_input.py",
    "tests/fights/api/test_fights.py",
    "tests/fights/community/notices/test_push.py",
    "tests/fights/community/seasons/test_seasons.py::test_a_win_moves_both_ratings_as_openskill_says",
    "tests/rulesets/pasted/test_command.py",
)


def run(*command):
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.long
def test_the_site_works_on_the_lowest_versions_that_it_allows(tmp_path):
    uv, python, lowest = (sys.executable, "-m", "uv"), tmp_path / "venv/bin/python", tmp_path / "lowest.txt"
    run(*uv, "venv", "--no-project", "--python", sys.executable, tmp_path / "venv")
    floors = ("--resolution", "lowest-direct", "--extra", "uvicorn", "pyproject.toml")
    run(*uv, "pip", "compile", "--python", python, *floors, "--output-file", lowest)
    run(*uv, "pip", "install", "--python", python, "--compile-bytecode", "--requirement", lowest, *TOOLS)
    run(python, "-m", "pytest", "-q", "-p", "no:cacheprovider", "--basetemp", tmp_path / "tests", *TESTS)

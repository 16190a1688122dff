"""A program that reads an earlier release's download of a player's data can read today's."""

import json
from zipfile import ZipFile

import pytest

from rulesets import commands
from tests.fights.community.privacy.conftest import downloaded
from tests.fixtures import DOWNLOADS


@pytest.fixture
def released(tmp_path):
    with ZipFile(DOWNLOADS / "data.zip") as archive:
        archive.extractall(tmp_path)
    return tmp_path


def keys_in(data):
    """Each section, and each key of its rows."""
    keys = set(data)
    for section, content in data.items():
        rows = content if isinstance(content, list) else [content]
        keys |= {f"{section}.{key}" for row in rows if isinstance(row, dict) for key in row}
    return keys


def test_todays_has_every_folder_section_and_key_of_format_1(veteran, released):
    files = downloaded(veteran)
    then, now = json.loads((released / "data.json").read_bytes()), json.loads(files["data.json"])
    assert now["format"] == then["format"] == 1
    assert keys_in(then) - keys_in(now) == set()
    assert {path.name for path in released.iterdir()} <= {name.split("/")[0] for name in files}


def test_the_finished_fight_in_it_verifies(released):
    assert commands.run("verify", [str(released / "fights/1.json")]) == 0

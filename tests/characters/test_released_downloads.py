"""A fighter that was downloaded from an earlier release opens whole."""

import json

import pytest

from tests.characters.test_pasting import fill, form_on
from tests.fixtures import DOWNLOADS


@pytest.mark.parametrize("ruleset", ["d20", "pool", "ego", "d100"])
def test_the_builder_saves_all_that_the_file_holds(ada, ruleset):
    file, builder = (DOWNLOADS / f"{ruleset}.json").read_bytes(), f"/fighters/new/{ruleset}/"
    assert ada.client.post(builder, form_on(fill(ada, builder, file=file))).status_code == 302

    saved, kept = ada.characters.get(), json.loads(file)
    for key in ("ruleset", "name", "description", "colour"):
        assert getattr(saved, key) == kept[key]
    # A later ruleset may ask for more, and fill it in with defaults.
    assert saved.sheet.items() >= kept["sheet"].items()
    assert saved.built_for.items() >= kept["built_for"].items()

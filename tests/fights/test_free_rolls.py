"""A free roll, from the API through the thread and the exports to `verify`."""

import pytest
from bs4 import BeautifulSoup

from fights.core.rolling import free_roll
from rulesets.verify import Mismatch, verify
from tests import cast
from tests.fights.exports.logs import record_of


@pytest.fixture
def rolled(fight, ada):
    return free_roll(fight_id=fight.pk, player=ada, seat=0, key="k", notation="/r 4d6dl1, (d4+1)*3", label="")


def test_a_dropped_die_shows_as_dropped(fight, ada, rolled):
    lowest = min(face for _, face in rolled.rolls[:4])
    page = BeautifulSoup(ada.client.get(fight.get_absolute_url()).text, "html.parser")
    assert [die.text for die in page.select("s.die")] == [f"{lowest} dropped"]
    assert f"{lowest} dropped" in ada.client.get(f"{fight.get_absolute_url()}export/fight.md").getvalue().decode()


def test_verify_works_the_totals_out_again(fight, rolled):
    record = record_of(cast.fresh(fight))
    verify(record)
    record["posts"][0]["events"][-1]["free_roll"]["total"] += 1
    with pytest.raises(Mismatch, match=r"post 1, roll\.totals\[1\]"):
        verify(record)

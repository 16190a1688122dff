"""Each request's exact count of statements, BEGIN and COMMIT included. One more is a decision, not an accident."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import SiteSettings
from fights.core.following import follow_changes
from rulesets.registry import RULESETS
from tests.cast import begun, fresh, inputs, play_at_random, soup

HTMX = {"HX-Request": "true"}


@pytest.fixture(params=RULESETS)
def turn(request, ada, ben):
    """A fight under way, whose turn it is, and what their page would send."""
    fight = play_at_random(begun(ada, ben, ruleset=request.param), moves=2)
    player = ada if ada.pk in fight.awaited else ben
    form = inputs(soup(player.client.get(fight.get_absolute_url())).select_one("#composer"))
    form |= {"text": "She steps in.", "tab": "one", "base": 0}
    form |= {"after": fight.last_change, "version": fight.version, "desk": fight.version}
    form["base"] = player.client.post(f"{fight.get_absolute_url()}draft/", form).json()["revision"]
    follow_changes()
    SiteSettings.change(name="Ink and Iron", is_members_only=True, announcement="The settings cost a turn nothing.")
    return fight, player, form


def statements(send, *args):
    with CaptureQueriesContext(connection) as captured:
        assert send(*args).status_code == 200
    return [query["sql"] for query in captured]


def from_the_page(player):
    return lambda address, form: player.client.post(address, form, headers=HTMX)


def test_a_move(turn):
    fight, player, form = turn
    made = statements(from_the_page(player), fight.get_absolute_url(), form | {"do": "move"})
    assert fresh(fight).moves == fight.moves + 1
    assert len(made) == 11, made


def test_a_redraw(turn):
    fight, player, form = turn
    made = statements(from_the_page(player), fight.get_absolute_url(), form | {"update": ""})
    assert len(made) == 4, made


def test_a_draft(turn):
    fight, player, form = turn
    made = statements(from_the_page(player), f"{fight.get_absolute_url()}draft/", form)
    assert len(made) == 3, made


def test_opening_the_thread(turn):
    fight, player, _ = turn
    made = statements(player.client.get, fight.get_absolute_url())
    assert len(made) == 18, made


def test_the_home_page(turn):
    _, player, _ = turn
    made = statements(player.client.get, "/")
    assert len(made) == 11, made

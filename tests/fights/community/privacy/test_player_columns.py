"""No table can be forgotten: each relation to a player is found from the models, and followed through."""

from pathlib import Path

from django.apps import apps

from accounts.models import Player
from fights.community.privacy.merging import merge_guest
from fights.community.privacy.player_columns import PLAYER_COLUMNS, Fate
from tests import cast
from tests.fights.community.privacy.conftest import data_of, delete


def relations_to(model):
    every = (field for each in apps.get_models(include_auto_created=True) for field in each._meta.local_fields)
    return {(field.model, field.name) for field in every if field.related_model is model}


def rows_by_holding(player):
    rows = {held: list(held.rows_of(player).values_list("pk", flat=True)) for held in PLAYER_COLUMNS}
    assert [held for held in PLAYER_COLUMNS if not rows[held]] == [], "Give the veteran a row of each."
    return rows


def test_every_relation_to_a_player_is_a_holding():
    assert relations_to(Player) == {(held.model, held.link) for held in PLAYER_COLUMNS}


def test_the_download_has_every_row_but_for_others_secrets(veteran):
    rows, data = rows_by_holding(veteran), data_of(veteran)
    shown = [held for held in PLAYER_COLUMNS if held.section]
    assert {held.section: len(data[held.section]) for held in shown} == {h.section: len(rows[h]) for h in shown}
    assert [(held.model.__name__, held.link) for held in PLAYER_COLUMNS if not held.section] == [
        ("Block", "blocked"),
        ("Report", "writer"),
        ("Decision", "player"),
        ("LogEntry", "user"),
    ]


def test_the_manual_lists_every_section(veteran):
    manual = (Path(__file__).parents[4] / "docs/players/your-data.md").read_text()
    assert [section for section in data_of(veteran) if f"`{section}`" not in manual] == []


def test_deletion_gives_every_row_its_fate(veteran):
    rows = rows_by_holding(veteran)
    delete(veteran)
    for held, before in rows.items():
        left = held.model.objects.filter(pk__in=before).values_list(held.link, flat=True)
        assert list(left) == ([None] * len(before) if held.fate is Fate.UNSIGNED else []), held


def test_no_row_anywhere_keeps_a_deleted_players_name(veteran):
    def tables_naming(*words):
        return {model for model in apps.get_models() for word in words if word in str(list(model.objects.values()))}

    traces = (veteran.name, veteran.username, "vera@example.org", "hush", "First wording")
    assert all(tables_naming(trace) for trace in traces)
    delete(veteran)
    assert tables_naming(*traces) == set()


def test_a_guest_brings_every_row_into_an_account_but_for_ways_in(veteran):
    rows, account = rows_by_holding(veteran), cast.guest("An account")
    merge_guest(veteran, account)
    for held, before in rows.items():
        assert held.rows_of(account).count() == len(before) * held.follows_a_guest, held
    assert (account.tokens.count(), account.destinations.count()) == (0, 0)


def test_where_an_account_has_its_own_already_that_stands(veteran):
    account, pest = cast.guest("An account"), veteran.blocks.get().blocked
    own = account.blocks.create(blocked=pest)
    account.blocks.create(blocked=veteran)
    merge_guest(veteran, account)
    assert list(account.blocks.all()) == [own]

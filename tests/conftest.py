from random import Random
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, settings

from fights.exports.record import write_record
from rulesets import commands
from tests import cast

settings.register_profile("repeatable", derandomize=True, suppress_health_check=[HealthCheck.too_slow])
settings.load_profile("repeatable")


def pytest_addoption(parser):
    parser.addoption("--long", action="store_true", help="run only the long tests")
    parser.addoption("--postgresql", action="store_true", help="run only the database tests, on PostgreSQL")


def uses_the_database(item):
    return item.get_closest_marker("django_db") or {"db", "transactional_db"} & set(item.fixturenames)


def is_wanted(item):
    option, is_long = item.config.option, bool(item.get_closest_marker("long"))
    if option.postgresql and not uses_the_database(item):
        return False
    return is_long if option.long else not is_long or item.session.isinitpath(item.path)


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    config.hook.pytest_deselected(items=[item for item in items if not is_wanted(item)])
    items[:] = filter(is_wanted, items)
    # Playwright's event loop breaks any async test that runs after it has started.
    items.sort(key=lambda item: "browser" in item.path.parts)


@pytest.fixture(autouse=True)
def same_dice_every_run(monkeypatch):
    """Seeds and salts repeat from run to run, so that no test passes or fails by luck."""
    random = Random(0)
    repeatable = SimpleNamespace(token_hex=lambda size: random.randbytes(size).hex())
    monkeypatch.setattr("fights.models.fights.secrets", repeatable)
    monkeypatch.setattr("fights.core.seating.new_secret", lambda: repeatable.token_hex(16))


@pytest.fixture
def ada(db):
    return cast.guest("Ada")


@pytest.fixture
def ben(db):
    return cast.guest("Ben")


@pytest.fixture
def outsider(db):
    return cast.guest("Olga")


@pytest.fixture
def fight(ada, ben):
    """Ada against Ben in d20, with Ada to act."""
    return cast.begun(ada, ben, first=0)


@pytest.fixture
def verify(tmp_path):
    """The exit status of `riposte verify` on a fight's record."""

    def verify(fight):
        (tmp_path / "record.json").write_text("".join(write_record(cast.fresh(fight))))
        return commands.run("verify", [str(tmp_path / "record.json")])

    return verify

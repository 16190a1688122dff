from unittest.mock import patch

import pytest
from hypothesis import HealthCheck, settings

from fights.exports.record import write_record
from rulesets import commands
from rulesets.registry import RULESETS
from tests import cast
from tests.luck import same_dice

settings.register_profile("repeatable", derandomize=True, suppress_health_check=[HealthCheck.too_slow])
settings.load_profile("repeatable")

# These are about rules and forms. They use the database only as other tests do, which do run on PostgreSQL.
SAME_ON_POSTGRESQL = (
    "tests/characters/test_pasting.py",
    "tests/examples/",
    "tests/fights/pages/test_composer.py",
    "tests/rulesets/",
)


def pytest_addoption(parser):
    parser.addoption("--long", action="store_true", help="run only the long tests")
    parser.addoption(
        "--postgresql", action="store_true", help="run on PostgreSQL, only the tests that can differ there"
    )


def can_differ_on_postgresql(item):
    uses_the_database = item.get_closest_marker("django_db") or {"db", "transactional_db"} & set(item.fixturenames)
    return uses_the_database and not item.nodeid.startswith(SAME_ON_POSTGRESQL)


def is_wanted(item):
    option, is_long = item.config.option, bool(item.get_closest_marker("long"))
    if option.postgresql and not can_differ_on_postgresql(item):
        return False
    return is_long if option.long else not is_long or item.session.isinitpath(item.path)


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    config.hook.pytest_deselected(items=[item for item in items if not is_wanted(item)])
    items[:] = filter(is_wanted, items)
    # Playwright's event loop breaks any async test that runs after it has started.
    items.sort(key=lambda item: "browser" in item.path.parts)


@pytest.fixture(autouse=True)
def same_rulesets_every_test():
    """Tests add and remove rulesets. One that is merely put back would come last."""
    with patch.dict(RULESETS):
        yield


@pytest.fixture(autouse=True)
def same_dice_every_run():
    with same_dice():
        yield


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
def host(db):
    return cast.host()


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

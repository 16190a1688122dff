import pytest

from tests.hosting.sites import Site
from tests.services import PostgreSQL


@pytest.fixture(scope="session")
def postgresql():
    with PostgreSQL() as service:
        yield service


@pytest.fixture
def site(tmp_path_factory, request):
    """Makes empty sites, and stops their servers afterwards."""
    made = []

    def site(engine="sqlite", **environment):
        if engine == "postgresql":
            environment["DATABASE_URL"] = request.getfixturevalue("postgresql").new_database()
        made.append(Site(tmp_path_factory.mktemp("site"), **environment))
        return made[-1]

    yield site
    for each in made:
        if each.process:
            each.stop()

import pytest

from fights.core import challenges
from tests import cast
from tests.fights.community.moderation.conftest import limited  # noqa: F401


@pytest.fixture
def shown(fight):
    """With one post, and a spectator link."""
    cast.post(fight, 0, cast.ATTACK, "She lunges.")
    return challenges.set_watch_link(fight_id=fight.pk, shared=True)


@pytest.fixture
def sam(db):
    return cast.guest("Sam")

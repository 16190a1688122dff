import pytest
from django.core.cache import cache

from fights.core import challenges
from runtime import limits
from tests import cast


@pytest.fixture
def rude(fight):
    """Ada's attack, in a fight that has a spectator link."""
    challenges.set_watch_link(fight_id=fight.pk, shared=True)
    return cast.post(fight, 0, cast.ATTACK, "You absolute turnip.")


@pytest.fixture
def limited(settings, monkeypatch):
    settings.RATE_LIMITS = True
    cache.clear()
    monkeypatch.setattr(limits, "time", lambda: 0)

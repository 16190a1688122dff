import pytest
from django.core.cache import cache
from django.test import Client

from accounts.models import Player
from fights.core import challenges
from runtime import limits
from tests import cast


@pytest.fixture
def host(db):
    host = Player.objects.create_superuser("hana", password="correct horse battery")
    host.client = Client()
    host.client.force_login(host)
    return host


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

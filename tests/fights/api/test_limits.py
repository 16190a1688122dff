import pytest
from django.core.cache import cache

from runtime import limits
from tests.fights.api.caller import Caller


@pytest.fixture(autouse=True)
def only_one_of_each(settings, monkeypatch):
    settings.RATE_LIMITS = True
    cache.clear()
    monkeypatch.setattr(limits, "time", lambda: 0)
    for limit in (limits.Limit.GUESTS, limits.Limit.POSTS):
        monkeypatch.setattr(limit, "most", 1)


def test_new_guests_are_limited_as_on_the_pages(db):
    Caller().post("/guests", 201, name="One")
    assert "new guests" in Caller().post("/guests", 429, name="Two")


def test_posts_are_limited_for_each_player_but_a_repeated_key_is_still_answered(fight, as_ada, as_ben):
    posts = f"/fights/{fight.pk}/posts"
    first = as_ada.post(posts, 201, text="One.", key="1")
    assert "posts" in as_ada.post(posts, 429, text="Two.", key="2")
    assert as_ada.post(posts, 200, text="One.", key="1") == first
    as_ben.post(posts, 201, text="Mine.", key="1")

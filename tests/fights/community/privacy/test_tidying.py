from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts.models import Player
from characters.models import Portrait
from fights.community.privacy.tidying import tidy
from fights.core import challenges
from fights.models import Fight
from fights.practice.sparring.starting import start_sparring
from tests import cast


@pytest.fixture
def on_day(monkeypatch, db):
    """Moves the clock on to that day, tidies, and gives the names of the players who are left."""
    real_now = timezone.now

    def on_day(day):
        monkeypatch.setattr(timezone, "now", lambda: real_now() + timedelta(days=day))
        tidy()
        return {str(player) for player in Player.objects.all()}

    return on_day


def test_a_guest_who_never_fought_is_warned_and_goes_after_30_days_with_their_challenge(ada, on_day):
    cast.challenge(ada)
    assert "after 30 idle days" in ada.client.get("/account/").text
    assert on_day(29) == {"Ada"}
    assert (on_day(30), Fight.objects.count()) == (set(), 0)


def test_accounts_stay_and_so_does_whoever_fought_sparred_or_refereed(ada, ben, outsider, on_day):
    fight = challenges.create_challenge(character=cast.fighter(ada), title="T", referee_name="Olga")
    challenges.join(fight_id=fight.pk, character=cast.fighter(ben))
    challenges.join_as_referee(fight_id=fight.pk, player=outsider)
    learner = cast.guest("Learner")
    start_sparring(player=learner, character=cast.fighter(learner), options={})
    Player.objects.create_user("member")
    assert "idle days" not in ada.client.get("/account/").text
    assert on_day(900) == {"Ada", "Ben", "Olga", "Learner", "member", "Sparring partner (bot)"}


def test_a_new_fighter_a_challenge_or_a_login_starts_the_count_again(ada, ben, outsider, on_day):
    cast.guest("Idle")
    bens = cast.fighter(ben)
    on_day(20)
    cast.fighter(ada)
    challenges.create_challenge(character=bens, title="T")
    outsider.client.post(outsider.resume_path)
    assert on_day(45) == {"Ada", "Ben", "Olga"}
    assert on_day(51) == set()


def test_expired_sessions_go(ada, fight, on_day):
    on_day(364)
    assert Session.objects.count() == 2
    on_day(366)
    assert not Session.objects.exists()


def test_a_portrait_goes_after_a_week_unless_a_fighter_or_a_fight_has_it(ada, fight, on_day):
    worn, frozen, _ = (Portrait.objects.create(webp=b"") for _ in range(3))
    ada.characters.update(portrait=worn)
    fight.seats.update(portrait=frozen)
    on_day(6)
    assert Portrait.objects.count() == 3
    on_day(7)
    assert set(Portrait.objects.all()) == {worn, frozen}

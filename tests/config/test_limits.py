import pytest
from django.core.cache import cache
from django.test import Client

from accounts.models import Player
from config import stores
from runtime import limits
from runtime.limits import Limit, client_address
from tests.cast import inputs, keys, soup
from tests.fights.api.caller import Caller
from tests.services import Redis


@pytest.fixture(autouse=True)
def clock(settings, monkeypatch):
    """Turns the limits on, twenty seconds into an hour that passes only when a test says so."""
    settings.RATE_LIMITS = True
    cache.clear()
    now = [20.0]
    monkeypatch.setattr(limits, "time", lambda: now[0])
    return now


def say(player, fight, text="Hm.", headers=None, **more):
    form = {"do": "say", "text": text, "key": next(keys), **more}
    return player.client.post(fight.get_absolute_url(), form, headers=headers)


def test_a_post_too_many_is_handed_back_and_can_be_sent_again(fight, ada, ben, clock):
    assert {say(ada, fight).status_code for _ in range(Limit.POSTS.most)} == {302}
    refused = say(ada, fight, 'A "long" <post>\n\nin two parts')
    assert (refused.status_code, refused["Retry-After"]) == (429, "40")
    assert "Too many posts in a short time. Try again in 40 seconds." in refused.text
    assert soup(refused).select_one("#rescued").text.strip() == 'A "long" <post>\n\nin two parts'
    assert fight.posts.count() == Limit.POSTS.most
    assert say(ben, fight).status_code == 302

    clock[0] += 40
    ada.client.post(fight.get_absolute_url(), inputs(soup(refused).select_one("main form")))
    assert fight.posts.last().text == 'A "long" <post>\n\nin two parts'


@pytest.mark.parametrize("headers", [{"HX-Request": "true"}, {"Accept": "*/*"}])
def test_a_script_is_refused_in_one_plain_line(fight, ada, monkeypatch, headers):
    monkeypatch.setattr(Limit.POSTS, "most", 0)
    refused = say(ada, fight, headers=headers)
    assert (refused.status_code, refused["Content-Type"]) == (429, "text/plain; charset=utf-8")
    assert refused.text == "Too many posts in a short time. Try again in 40 seconds."


def test_redrawing_is_not_posting_but_posting_with_no_button_is(fight, ada, monkeypatch):
    monkeypatch.setattr(Limit.POSTS, "most", 0)
    monkeypatch.setattr(Limit.REQUESTS, "most", 2)
    url = fight.get_absolute_url()
    assert ada.client.post(url, {"text": "Hm.", "key": "k"}).status_code == 429
    assert [ada.client.post(url, {"update": "1"}).status_code for _ in range(3)] == [200, 200, 429]
    assert ada.client.get(url).status_code == 200


@pytest.mark.parametrize(
    ("path", "form"),
    [
        ("roll/", {"notation": "d20", "seat": 0, "key": "k", "update": "1"}),
        ("posts/1/edit/", {"text": "Ho.", "update": "1"}),
        ("ruling/", {"ruling.ruling": "pause"}),
        ("vote/", {"do": "pause"}),
        ("clock/", {"do": "resume"}),
    ],
)
def test_whatever_adds_a_post_or_rewrites_one_counts_as_a_post(fight, ada, monkeypatch, path, form):
    monkeypatch.setattr(Limit.POSTS, "most", 1)
    say(ada, fight)
    assert "Too many posts" in ada.client.post(fight.get_absolute_url() + path, form).text
    assert [post.text for post in fight.posts.all()] == ["Hm."]


def test_a_player_with_no_posts_left_can_still_draft_a_ruling_and_stop_the_fight(fight, ada, monkeypatch):
    monkeypatch.setattr(Limit.POSTS, "most", 0)
    assert ada.client.post(f"{fight.get_absolute_url()}ruling/", {"update": "1"}).status_code == 200
    assert ada.client.post(f"{fight.get_absolute_url()}stop/").status_code == 302


def test_rolls_and_rulings_count_as_posts_in_the_api(fight, ada, monkeypatch):
    monkeypatch.setattr(Limit.POSTS, "most", 1)
    caller, path = Caller(ada), f"/fights/{fight.pk}"
    first = caller.post(f"{path}/rolls", 200, notation="d20", key="1")
    assert "Too many posts" in caller.post(f"{path}/rolls", 429, notation="d20", key="2")
    assert caller.post(f"{path}/rolls", 200, notation="d20", key="1") == first
    caller.post(f"{path}/rulings", 429, ruling={"ruling": "pause"}, seen=0)
    caller.post(f"{path}/rulings/1", 429, agree=True)
    caller.post(f"{path}/clock", 429, choice="resume")
    assert fight.posts.count() == 1


def test_a_club_can_all_become_guests_but_not_without_end(db):
    def start(address, name="Ada"):
        return Client(REMOTE_ADDR=address).post("/start/", {"player_name": name, "update": "1"})

    assert start("192.0.2.1", name="").status_code == 200  # makes no guest, so it does not count
    assert {start("192.0.2.1").status_code for _ in range(Limit.GUESTS.most)} == {302}
    assert "Too many new guests in a short time. Try again in 60 minutes." in start("192.0.2.1").text
    assert Player.objects.count() == Limit.GUESTS.most
    assert start("192.0.2.2").status_code == 302


def test_logins_are_counted_by_address_and_no_password_is_echoed(client, db, monkeypatch):
    monkeypatch.setattr(Limit.LOGINS, "most", 1)
    form = {"login": "ada", "password": "swordfish"}
    assert client.post("/account/login/", form).status_code == 200
    refused = client.post("/account/login/", form, headers={"X-Forwarded-For": "192.0.2.9"})
    assert refused.status_code == 429
    assert "swordfish" not in refused.text


def test_allauths_own_limits_answer_in_the_same_way(client, db, settings):
    settings.ACCOUNT_RATE_LIMITS = {"login_failed": "2/5m/ip", "reset_password": "1/m/ip"}
    settings.PROXIES, settings.ACCOUNT_PREVENT_ENUMERATION = 2, True

    def guess(forwarded):
        return client.post("/account/login/", {"login": "a", "password": "b"}, headers={"X-Forwarded-For": forwarded})

    assert [guess(f"192.0.2.{n}, 198.51.100.1, 10.0.0.1").status_code for n in range(3)] == [200, 200, 429]
    assert guess("198.51.100.2, 10.0.0.1").status_code == guess("too short").status_code == 200
    *_, refused = (client.post("/account/password/reset/", {"email": "a@example.org"}) for _ in range(2))
    assert (refused.status_code, refused["Retry-After"]) == (429, "60")


def test_nothing_is_refused_when_limits_are_off(fight, ada, settings, monkeypatch):
    monkeypatch.setattr(Limit.POSTS, "most", 0)
    settings.RATE_LIMITS = False
    assert say(ada, fight).status_code == 302


def test_a_process_counts_for_itself_while_redis_is_down(fight, ada, settings, monkeypatch):
    monkeypatch.setattr(Limit.POSTS, "most", 1)
    with Redis() as redis:
        settings.CACHES = settings.CACHES | {"default": stores.cache(redis.url())}
    assert [say(ada, fight).status_code for _ in range(2)] == [302, 429]
    assert ada.client.post("/account/login/", {"login": "a", "password": "b"}).status_code == 200


@pytest.mark.parametrize(
    ("proxies", "forwarded", "address"),
    [
        (0, "192.0.2.1", "10.0.0.1"),
        (1, "192.0.2.66, 192.0.2.1", "192.0.2.1"),
        (2, "192.0.2.66, 192.0.2.1, 10.0.0.2", "192.0.2.1"),
        (2, "192.0.2.1", "10.0.0.1"),
        (1, "", "10.0.0.1"),
        (1, "unknown", "10.0.0.1"),
        (1, "192.0.2.1:5000", "192.0.2.1"),
        (1, "::ffff:192.0.2.1", "192.0.2.1"),
        (1, "2001:db8:0:1:2:3:4:5", "2001:db8:0:1::"),
        (1, "[2001:db8::5]:5000", "2001:db8::"),
    ],
)
def test_the_address_is_read_from_the_right(settings, proxies, forwarded, address):
    settings.PROXIES = proxies
    assert client_address("10.0.0.1", forwarded) == address

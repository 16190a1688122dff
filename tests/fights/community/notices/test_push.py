import json

import pytest
from django.test import Client
from django.utils.http import urlsafe_base64_decode
from py_vapid import Vapid

from accounts.guests import replace_resume_link
from fights.community.notices.forms import PushForm
from fights.community.notices.models import LONGEST_PATH, Destination
from fights.community.notices.telling import notify
from fights.community.notices.transports import vapid
from fights.models import LONGEST_TITLE
from tests.cast import ATTACK, post, soup
from tests.fights.community.notices.standins import Subscriber


def test_a_guest_gets_a_push_that_only_their_browser_can_read_signed_by_the_site(fight, ben, phone, service, after):
    move = post(fight, 0, ATTACK)
    after(60)
    [push] = service.received
    assert phone.read(push) == {
        "title": "The bridge",
        "body": f"Your turn: {fight.names[1]} to resist.",
        "path": move.get_absolute_url(),
        "tag": f"fight-{fight.pk}",
    }
    token, key = push.headers["Authorization"].removeprefix("vapid t=").split(",k=")
    assert Vapid.verify(push.headers["Authorization"])
    assert key == soup(ben.client.get("/notices/settings/")).select_one("#push")["data-key"]
    assert json.loads(urlsafe_base64_decode(token.split(".")[1]))["aud"] == service.url
    assert int(push.headers["TTL"]) > 0


@pytest.mark.parametrize("character", ["🗡", "\x01"])
def test_the_largest_notice_fits_in_a_push(fight, ben, phone, service, after, character):
    fight.title = character * LONGEST_TITLE
    fight.save()
    notify(players=[ben], fight=fight, kind="turn", text=character * 9000, path="/".ljust(LONGEST_PATH, '"'), once="1")
    after(60)
    assert len(service.received[0].body) <= 4096


@pytest.mark.parametrize(("status", "gone"), [(404, True), (410, True), (403, False), (413, False)])
def test_a_refusal_is_not_repeated_and_the_worker_can_tell_if_it_should_renew(
    fight, ben, phone, service, after, status, gone
):
    service.replies = [(status, {})]
    post(fight, 0, ATTACK)
    after(60)
    after(3600)
    assert (len(service.received), ben.client.get("/notices/subscription/").json()["gone"]) == (1, gone)


def test_a_renewed_subscription_gets_what_the_lapsed_one_missed(fight, ben, phone, service, after):
    service.replies = [(410, {})]
    post(fight, 0, ATTACK)
    after(60)
    renewed = Subscriber()
    ben.client.post("/notices/push/", {"endpoint": f"{service.url}/push/new", **renewed.keys})
    after(60)
    [_, push] = service.received
    assert (push.path, renewed.read(push)["title"]) == ("/push/new", "The bridge")
    assert not ben.notices.filter(kind="halt").unread().exists()


def test_there_is_nothing_to_renew_where_notices_were_not_turned_on(ben, phone):
    laptop = Client()
    laptop.force_login(ben)
    assert laptop.get("/notices/subscription/").status_code == 204


@pytest.mark.parametrize(
    ("url", "sender", "contact"),
    [
        ("", "riposte@localhost", None),
        ("https://den.local", "riposte@den.local", None),
        ("https://192.168.1.4", "riposte@192.168.1.4", None),
        ("https://localhost", "Riposte <host@example.org>", "mailto:host@example.org"),
        ("https://fights.example.org", "riposte@localhost", "https://fights.example.org"),
    ],
)
def test_apple_is_turned_on_only_with_a_contact_that_it_takes(ben, settings, url, sender, contact):
    settings.PUBLIC_URL, settings.DEFAULT_FROM_EMAIL = url, sender
    address = "https://web.push.apple.com/never-used"
    reply = ben.client.post("/notices/push/", {"endpoint": address, **Subscriber().keys})
    assert (ben.destinations.exists(), "EMAIL_FROM" in reply.text) == (bool(contact), not contact)
    claims = json.loads(urlsafe_base64_decode(vapid.authorization(address).split(".")[1]))
    assert claims["sub"] == (contact or f"mailto:{sender}")


@pytest.mark.parametrize("status", [429, 406, 503])
def test_retry_after_holds_back_everything_for_that_browser(fight, ben, phone, service, after, status):
    service.replies = [(status, {"Retry-After": "600"})]
    post(fight, 0, ATTACK)
    notify(players=[ben], fight=fight, kind="deadline", text="Soon.", path="/", once="1")
    after(60)
    after(599)
    assert len(service.received) == 1
    after(1)
    assert len(service.received) == 3


@pytest.mark.parametrize(
    ("path", "form", "pushes"),
    [
        ("/account/logout/", {}, 0),
        ("/notices/switch/", {"switch": "this-browser-off"}, 0),
        ("/notices/switch/", {"switch": "other-browsers-off"}, 1),
        ("/account/resume-link/", {}, 1),
        ("/account/signup/", {"username": "ben", "password1": "correct horse battery"}, 1),
    ],
)
def test_pushes_last_as_long_as_the_browser_is_the_players(fight, ben, phone, service, after, path, form, pushes):
    assert ben.client.post(path, form).status_code == 302
    post(fight, 0, ATTACK)
    after(60)
    assert len(service.received) == pushes


def test_a_browser_that_was_shut_out_from_elsewhere_gets_no_more(fight, ben, phone, service, after):
    replace_resume_link(guest=ben)
    post(fight, 0, ATTACK)
    after(60)
    assert (service.received, Destination.objects.count()) == ([], 0)


def test_a_browser_has_one_player_and_a_player_only_so_many_browsers(ada, phone, service):
    for address in ["push/hush-hush", *range(11)]:
        browser = Client()
        browser.force_login(ada)
        browser.post("/notices/push/", {"endpoint": f"{service.url}/{address}", **phone.keys})
    assert [each.player for each in Destination.objects.all()] == [ada] * 10


@pytest.mark.parametrize(
    ("address", "allowed"),
    [
        ("https://fcm.googleapis.com/fcm/send/abc:def", True),
        ("https://updates.push.services.mozilla.com/wpush/v2/abc", True),
        ("https://web.push.apple.com/abc", True),
        ("https://wns2-par02p.notify.windows.com/w/?token=a%2bc", True),
        ("http://fcm.googleapis.com/abc", False),
        ("https://fcm.googleapis.com:8443/abc", False),
        ("https://fcm.googleapis.com.example.org/abc", False),
        ("https://fcm.googleapis.com@example.org/abc", False),
        ("https://example.org\\.push.apple.com/abc", False),
        ("https://example.org/.push.apple.com/abc", False),
        ("https://storage.googleapis.com/abc", False),
        ("https://web.push.apple.com/a\r\nb", False),
        ("https://127.0.0.1/abc", False),
        ("", False),
    ],
)
def test_only_the_browsers_push_services_are_accepted(address, allowed):
    assert PushForm({"endpoint": address, **Subscriber().keys}).is_valid() == allowed


@pytest.mark.parametrize("keys", [{"p256dh": "B" * 87}, {"p256dh": ""}, {"auth": "short"}])
def test_unusable_keys_are_refused_in_words(ben, service, keys):
    reply = ben.client.post("/notices/push/", {"endpoint": f"{service.url}/a", **Subscriber().keys, **keys})
    assert (reply.status_code, reply.text) == (400, "This browser gave keys that cannot be used.")

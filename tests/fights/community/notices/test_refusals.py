"""A service that refuses is never shown as working, and loses no notice."""

import pytest
from allauth.account.models import EmailAddress, EmailConfirmationHMAC

from fights.community.notices.models import Delivery
from tests.cast import ATTACK, post, soup
from tests.fights.community.notices.standins import discord_error

DAY = 24 * 60 * 60


def settings_of(player):
    page = soup(player.client.get("/notices/settings/")).main
    for unused in page.select("#push:not([data-subscribed])"):  # its script would show none of it as on
        unused.decompose()
    return page


def try_again(player):
    button = settings_of(player).find("button", string="Try again now")
    player.client.post("/notices/switch/", {"switch": button["value"]})


@pytest.mark.parametrize(
    ("destination", "reply", "why"),
    [
        ("webhook", discord_error(400, 220001), "is a forum"),
        ("webhook", discord_error(403, 160005), "is locked"),
        ("webhook", discord_error(403, 40333), "firewall"),
        ("webhook", discord_error(400, [1]), "status 400"),
        ("webhook", (403, {}, b"<html>Blocked</html>"), "status 403"),
        ("phone", (403, {}, b'{"reason": "BadJwtToken"}'), "status 403"),
    ],
)
def test_a_refusal_halts_tells_and_keeps_the_notice(request, fight, ben, service, after, destination, reply, why):
    request.getfixturevalue(destination)
    service.replies = [reply]
    post(fight, 0, ATTACK)
    after(60)
    ben.client.post("/notices/test/")
    after(DAY)
    assert len(service.received) == 1
    page = settings_of(ben).text
    assert ("On." in page, "Halted." in page, why in page) == (False, True, True)
    assert why in ben.notices.get(kind="halt").text

    try_again(ben)
    after(60)
    assert (len(service.received), Delivery.objects.count()) == (3, 0)
    assert "On." in settings_of(ben).text


def test_a_halt_is_told_by_the_ways_that_work(fight, webhook, mail_server, service, after):
    service.replies = [discord_error(403, 160005)]
    post(fight, 0, ATTACK)
    after(60)
    after(60)
    assert "Your notices to Discord have halted" in mail_server.received[-1].letter["Subject"]


def test_a_player_whose_only_way_has_halted_is_invited_to_set_one_up(fight, ben, webhook, service, after):
    service.replies = [discord_error(404, 10015)]
    post(fight, 0, ATTACK)
    after(60)
    assert soup(ben.client.get("/notices/")).select("#notice-invitation")
    ben.client.post("/notices/settings/", {"address": "https://discord.com/api/webhooks/2/new"})
    after(60)
    assert [each.path for each in service.received[1:]] == ["/webhooks/2/new?wait=true"]


@pytest.mark.parametrize("destination", ["phone", "webhook"])
def test_a_429_is_no_failure(request, fight, ben, service, after, destination):
    request.getfixturevalue(destination)
    service.replies = [(429, {"Retry-After": "2"})] * 12
    post(fight, 0, ATTACK)
    for _ in range(12):
        after(4)
    assert "On." in settings_of(ben).text
    after(4)
    assert (len(service.received), Delivery.objects.count()) == (13, 0)


@pytest.mark.parametrize("reply", ["451 Not now", "554 5.7.1 Relay access denied", "530 Log in first"])
def test_mail_that_the_host_must_mend_is_shown_as_delayed_and_goes_by_itself(fight, ben, mail_server, after, reply):
    mail_server.replies_to_recipients = [reply] * 9
    post(fight, 0, ATTACK)
    for _ in range(9):
        after(DAY)
    page = settings_of(ben).text
    assert "Delayed." in page
    assert "Notices go to" not in page
    after(DAY)
    assert len(mail_server.received) == 1
    assert "Notices go to" in settings_of(ben).text


def test_a_mailbox_that_is_refused_halts_until_there_is_another(fight, ben, mail_server, after):
    mail_server.replies_to_recipients = ["550 5.1.1 No such user"]
    post(fight, 0, ATTACK)
    after(60)
    after(DAY)
    assert (mail_server.received, "Halted." in settings_of(ben).text) == ([], True)

    ben.emailaddress_set.all().delete()
    key = EmailConfirmationHMAC(EmailAddress.objects.create(user=ben, email="new@example.org")).key
    ben.client.post(f"/account/confirm-email/{key}/")
    after(60)
    assert [each.to for each in mail_server.received] == [["new@example.org"]]

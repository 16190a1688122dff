import json
from datetime import timedelta

import pytest
from django.utils import timezone

from fights.community.mirrors import sending
from tests import cast
from tests.fights.community.notices.conftest import service  # noqa: F401

WEBHOOK = "https://discord.com/api/webhooks/1/hush-hush"


def page_of(fight):
    return f"/fights/{fight.pk}/mirror/"


def propose(fight, player, **changes):
    form = {"do": "propose", "address": WEBHOOK, "channel": "#arena", "from_the_start": True} | changes
    return player.client.post(page_of(fight), form, follow=True)


def press(fight, player, label):
    [button] = [b for b in cast.soup(player.client.get(page_of(fight))).select("main button") if b.text == label]
    return player.client.post(page_of(fight), {"do": button["value"]}, follow=True)


@pytest.fixture
def sent(service, monkeypatch):  # noqa: F811
    """Moves the clock on, runs the job, and gives the messages that have arrived since it was last called."""
    real_now, ahead = timezone.now, [timedelta(0)]
    monkeypatch.setattr(timezone, "now", lambda: real_now() + ahead[0])

    def sent(after=0):
        ahead[0] += timedelta(seconds=after)
        sending.send_due()
        received, service.received = service.received, []
        return [json.loads(each.body)["content"] for each in received]

    return sent


@pytest.fixture
def mirrored(fight, ada, ben, sent):
    """With its opening sent."""
    propose(fight, ada)
    press(fight, ben, "Agree")
    assert len(sent()) == 1
    return fight

import re
from datetime import timedelta

import pytest
from allauth.account.models import EmailAddress
from django.utils import timezone

from fights.community.notices import sending
from fights.community.notices.models import Channel
from fights.community.notices.transports import discord, push
from fights.core.following import follow_changes
from tests.fights.community.notices.standins import MailServer, Subscriber, WebService


@pytest.fixture
def fight(fight):
    """With the notice of its beginning made."""
    follow_changes()
    return fight


@pytest.fixture
def service(monkeypatch):
    """Stands in for the push services and Discord, and is the only address allowed."""
    service = WebService()
    for way in (push, discord):
        monkeypatch.setattr(way, "ADDRESS", re.compile(re.escape(service.url) + "/.*"))
    monkeypatch.setattr(discord, "API", service.url)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    yield service
    service.stop()


@pytest.fixture
def after(monkeypatch):
    """Moves the clock on by some seconds, and runs the background jobs."""
    now = [timezone.now()]
    real_now = timezone.now

    def after(seconds):
        now[0] = max(now[0], real_now()) + timedelta(seconds=seconds)
        monkeypatch.setattr(timezone, "now", lambda: now[0])
        follow_changes()
        sending.address_new_notices()
        for channel in Channel:
            sending.send_due(channel)

    return after


@pytest.fixture
def phone(ben, service):
    """Ben's, with push turned on."""
    phone = Subscriber()
    reply = ben.client.post("/notices/push/", {"endpoint": f"{service.url}/push/hush-hush", **phone.keys})
    assert reply.status_code == 204
    return phone


@pytest.fixture
def webhook(ben, service):
    form = {"address": "https://discord.com/api/webhooks/1/hush-hush", "discord_id": "123456789012345678"}
    assert ben.client.post("/notices/settings/", form).status_code == 302
    return form


@pytest.fixture
def mail_server(ben, settings):
    """With a verified address for Ben."""
    server = MailServer()
    settings.SENDS_MAIL, settings.EMAIL_BACKEND = True, "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", server.port
    EmailAddress.objects.create(user=ben, email="ben@example.org", verified=True)
    yield server
    server.stop()

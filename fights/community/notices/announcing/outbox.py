"""A process claims a webhook for one message at a time, so several keep its messages in order."""

import logging
from collections.abc import Callable
from datetime import timedelta

from django.db import transaction
from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone

from accounts.links import new_secret
from accounts.models import Player
from fights.community.notices.announcing.messages import Message, News, embed
from fights.community.notices.models import HALTED, Announcement, Health, Kind, Notice, Purpose, Webhook
from fights.community.notices.telling import notify
from fights.community.notices.transports import discord
from fights.community.notices.transports.trouble import CLAIM, Gone, Refusal, Throttled, as_outage, wait_after
from runtime.rows import has_rows

KEPT = timedelta(days=90)
KEPT_WITH_NO_CHANNEL = timedelta(days=1)  # for a host who removes one webhook, and then pastes the next

Writer = Callable[[Announcement, Webhook], Message | None]  # None, if it is no longer true or no longer public

logger = logging.getLogger(__name__)


def _write_test(announcement: Announcement, webhook: Webhook) -> Message:
    purposes = [Purpose(each).label for each in webhook.purposes]
    news = News("This channel is connected", reverse("home"), purposes)
    return embed(webhook, news, for_strangers=news)


writers: dict[str, Writer] = {Announcement.TEST: _write_test}  # by purpose. An app adds its own, as it gets ready


def announce(purpose: Purpose, subject: int, part: str = "") -> None:
    """In the caller's transaction. The same again is not announced twice."""
    if Webhook.serving(purpose):
        Announcement.objects.get_or_create(purpose=purpose, subject=subject, part=part)


def try_now(webhook: Webhook) -> None:
    """With a test, if nothing else waits. Until Discord takes a message, it is not said to work."""
    if not webhook.waiting.exists():
        Announcement.objects.update_or_create({"done_at": None}, purpose=Announcement.TEST, subject=webhook.pk)
    Webhook.objects.filter(pk=webhook.pk).update(health="", trouble="")
    Webhook.objects.filter(pk=webhook.pk, attempts__gt=0).update(attempts=0, due_at=timezone.now())
    Notice.objects.filter(kind=Kind.HALT, path=reverse("site_discord")).mark_read()


def skip(webhook: Webhook, announcement_id: int) -> None:
    """Goes on without a message that Discord refused. A second tap skips no other."""
    if webhook.is_halted and webhook.waiting.filter(pk=announcement_id).update(done_at=timezone.now()):
        try_now(webhook)


def send_due() -> None:
    """The background job."""
    while has_rows(Announcement, "done_at IS NULL"):
        now = timezone.now()
        due = Webhook.objects.filter(due_at__lte=now, rests_until__lte=now).exclude(health__in=HALTED)
        if not sum(_take_turn(webhook) for webhook in due):
            return


def forget_old() -> None:
    now, served = timezone.now(), [purpose for each in Webhook.objects.all() for purpose in each.purposes]
    unwanted = Q(done_at=None, created_at__lt=now - KEPT_WITH_NO_CHANNEL) & ~Q(purpose__in=[*served, Announcement.TEST])
    Announcement.objects.filter(Q(done_at__lt=now - KEPT) | unwanted).delete()


def _take_turn(webhook: Webhook) -> bool:
    unclaimed = Webhook.objects.filter(pk=webhook.pk, claims=webhook.claims)
    if not (webhook.waiting.exists() and unclaimed.update(claims=F("claims") + 1, due_at=timezone.now() + CLAIM)):
        return False
    announcement = webhook.waiting.first()
    outcome: dict[str, object] = {"due_at": timezone.now()} | (_attempt(announcement, webhook) if announcement else {})
    with transaction.atomic():
        still_ours = Webhook.objects.filter(pk=webhook.pk, claims=webhook.claims + 1)
        if still_ours.update(**outcome, claims=F("claims") + 1) and outcome.get("health") in HALTED:
            _tell_the_hosts(str(outcome["trouble"]))
    return True


def _attempt(announcement: Announcement, webhook: Webhook) -> dict[str, object]:
    """Returns the webhook's columns that change. A message that fails keeps its place."""
    try:
        if message := writers[announcement.purpose](announcement, webhook):
            discord.say(webhook.address, **message._asdict())
    except Throttled:
        return {}  # the transport has told the webhook to rest
    except Refusal as refusal:
        logger.warning("Halted %s: %s", webhook, refusal)
        return {"health": Health.GONE if isinstance(refusal, Gone) else Health.REFUSED, "trouble": str(refusal)}
    except Exception as fault:
        outage, attempts = as_outage(fault), min(webhook.attempts + 1, 100)
        logger.warning("Will retry %s: %s", announcement, outage)
        due_at = timezone.now() + (outage.wait or wait_after(attempts))
        return {"health": Health.DELAYED, "trouble": str(outage), "attempts": attempts, "due_at": due_at}
    Announcement.objects.filter(pk=announcement.pk).update(done_at=timezone.now())
    return {"health": Health.WORKING, "trouble": "", "attempts": 0} if message else {}


def _tell_the_hosts(trouble: str) -> None:
    text, hosts = f"One of the site's Discord channels has halted. {trouble}", Player.objects.filter(is_superuser=True)
    notify(players=hosts, fight=None, kind=Kind.HALT, text=text, path=reverse("site_discord"), once=new_secret())

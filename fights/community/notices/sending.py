"""The background jobs. Each claims its work in the database, so any number of processes may run them."""

import logging
from collections.abc import Callable
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone

from fights.community.notices.models import Channel, Delivery, Destination, Kind, Notice
from fights.community.notices.transports import discord, mail, push
from fights.community.notices.transports.trouble import Gone, TryLater, Undeliverable

ATTEMPTS = 7
FIRST_RETRY = timedelta(seconds=30)  # and four times as long for each after it: 11 hours in all
CLAIM = timedelta(minutes=5)  # after this, a delivery whose process died is anyone's again
KEPT = timedelta(days=90)

logger = logging.getLogger(__name__)


class Transport(NamedTuple):
    send: Callable[[Notice, Destination], None]
    grace: timedelta  # for a player who has the fight open to read the notice, and so be spared it


TRANSPORTS: dict[str, Transport] = {
    Channel.PUSH: Transport(push.send, timedelta(seconds=3)),
    Channel.DISCORD: Transport(discord.send, timedelta(seconds=3)),
    Channel.EMAIL: Transport(mail.send, timedelta(seconds=30)),
}


def address_new_notices() -> None:
    """Makes out a delivery for each destination of each new notice."""
    for notice in list(Notice.objects.filter(addressed=False).select_related("player").order_by("pk")):
        with transaction.atomic():
            if Notice.objects.filter(pk=notice.pk, addressed=False).update(addressed=True):
                mail.inbox_of(notice.player)  # a verified address needs no other setting up
                Delivery.objects.bulk_create(
                    Delivery(notice=notice, destination=each, due_at=_first_due(notice, each))
                    for each in notice.player.destinations.filter(is_on=True)
                )


def send_due(channel: str) -> None:
    while delivery := _claim_next(channel):
        if _is_wanted(delivery) and (wait := _attempt(delivery)):
            Delivery.objects.filter(pk=delivery.pk).update(due_at=timezone.now() + wait)
        else:
            Delivery.objects.filter(pk=delivery.pk).delete()


def forget_old_notices() -> None:
    Notice.objects.filter(created_at__lt=timezone.now() - KEPT).delete()


def wait_after(attempts: int) -> timedelta:
    return FIRST_RETRY * int(4 ** (attempts - 1))


def _first_due(notice: Notice, destination: Destination) -> datetime:
    return notice.created_at if notice.kind == Kind.TEST else notice.created_at + TRANSPORTS[destination.channel].grace


def _claim_next(channel: str) -> Delivery | None:
    now = timezone.now()
    due = Delivery.objects.filter(due_at__lte=now, destination__channel=channel, destination__rests_until__lte=now)
    while delivery := due.select_related("notice__fight", "destination__player").order_by("due_at", "pk").first():
        unclaimed = Delivery.objects.filter(pk=delivery.pk, attempts=delivery.attempts)
        delivery.attempts += 1
        if unclaimed.update(attempts=delivery.attempts, due_at=now + CLAIM):
            return delivery
    return None


def _is_wanted(delivery: Delivery) -> bool:
    notice, destination = delivery.notice, delivery.destination
    return destination.is_on and destination.player.is_active and (not notice.read_at or notice.kind == Kind.TEST)


def _attempt(delivery: Delivery) -> timedelta | None:
    """How long to wait before trying again, or None if this is the end of it."""
    wait = wait_after(delivery.attempts)
    try:
        TRANSPORTS[delivery.destination.channel].send(delivery.notice, delivery.destination)
    except Gone:
        _close(delivery.destination)
        return None
    except Undeliverable as trouble:
        logger.warning("Gave up on %s: %s", delivery, trouble)
        return None
    except TryLater as trouble:
        reason, wait = str(trouble), trouble.wait or wait
    except Exception as fault:
        reason = type(fault).__name__  # its message may quote the address, which is a secret
    else:
        return None
    is_last = delivery.attempts >= ATTEMPTS
    logger.warning("%s %s: %s", "Gave up on" if is_last else "Will retry", delivery, reason)
    return None if is_last else wait


def _close(destination: Destination) -> None:
    unchanged = Destination.objects.filter(pk=destination.pk, address=destination.address)
    if destination.channel == Channel.PUSH:
        unchanged.filter(session_key=destination.session_key).delete()
    else:
        unchanged.update(is_on=False)  # kept, so that the settings page can say what happened

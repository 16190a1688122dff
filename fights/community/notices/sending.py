"""The background jobs. Each claims its work in the database, so any number of processes may run them."""

import logging
from collections.abc import Callable
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db import transaction
from django.db.models import Exists, OuterRef, Q
from django.urls import reverse
from django.utils import timezone

from accounts.links import new_secret
from fights.community.notices.announcing import pings
from fights.community.notices.models import HALTED, Channel, Delivery, Destination, Health, Kind, Notice
from fights.community.notices.telling import notify
from fights.community.notices.transports import discord, mail, push
from fights.community.notices.transports.trouble import CLAIM, Gone, Refusal, Throttled, Unwanted, as_outage, wait_after
from runtime.rows import has_rows

SPECTATORS_GRACE = timedelta(seconds=30)  # a spectator's page reads its notices only every 20
KEPT = timedelta(days=90)

logger = logging.getLogger(__name__)


class Transport(NamedTuple):
    send: Callable[[Notice, Destination], None]
    grace: timedelta  # for a player who has the fight open to read the notice, and so be spared it
    how: str


TRANSPORTS: dict[str, Transport] = {
    Channel.PUSH: Transport(push.send, timedelta(seconds=3), "to one of your browsers"),
    Channel.DISCORD: Transport(discord.send, timedelta(seconds=3), "to Discord"),
    Channel.PING: Transport(pings.queue, timedelta(seconds=3), "to the site's Discord channel"),
    Channel.EMAIL: Transport(mail.send, timedelta(seconds=30), "by email"),
}


def address_new_notices() -> None:
    """Makes out a delivery for each destination of each new notice."""
    if not has_rows(Notice, "NOT addressed"):
        return
    new = Notice.objects.filter(addressed=False)
    is_reachable = Exists(Destination.objects.filter(player=OuterRef("player"), is_on=True)) | mail.may_have_inbox()
    new.filter(~Q(is_reachable) | (Q(read_at__isnull=False) & ~Q(kind=Kind.TEST))).update(addressed=True)
    for notice in list(new.select_related("player").order_by("pk")):
        with transaction.atomic():
            if Notice.objects.filter(pk=notice.pk, addressed=False).update(addressed=True):
                mail.inbox_of(notice.player)  # a verified address needs no other setting up
                Delivery.objects.bulk_create(
                    Delivery(notice=notice, destination=each, due_at=_first_due(notice, each))
                    for each in notice.player.destinations.filter(is_on=True)
                    if not (each.is_halted and notice.kind == Kind.HALT)
                )


def send_due(channel: str) -> None:
    if has_rows(Delivery, "due_at <= %s", timezone.now()):
        while delivery := _claim_next(channel):
            _attempt(delivery)


def forget_old_notices() -> None:
    Notice.objects.filter(created_at__lt=timezone.now() - KEPT).delete()


def _first_due(notice: Notice, destination: Destination) -> datetime:
    graces: dict[str, timedelta] = {Kind.TEST: timedelta(0), Kind.FOLLOWED: SPECTATORS_GRACE}
    return notice.created_at + graces.get(notice.kind, TRANSPORTS[destination.channel].grace)


def _claim_next(channel: str) -> Delivery | None:
    """Drops on the way those that are no longer wanted."""
    now = timezone.now()
    due = Delivery.objects.filter(due_at__lte=now, destination__channel=channel, destination__rests_until__lte=now)
    due = due.exclude(destination__health__in=HALTED)
    while delivery := due.select_related("notice__fight", "destination__player").order_by("due_at", "pk").first():
        unclaimed = Delivery.objects.filter(pk=delivery.pk, attempts=delivery.attempts, due_at=delivery.due_at)
        delivery.attempts += 1
        if not _is_wanted(delivery):
            unclaimed.delete()
        elif unclaimed.update(attempts=delivery.attempts, due_at=now + CLAIM):
            return delivery
    return None


def _is_wanted(delivery: Delivery) -> bool:
    notice, destination = delivery.notice, delivery.destination
    return destination.is_on and destination.player.is_active and (not notice.read_at or notice.kind == Kind.TEST)


def _attempt(delivery: Delivery) -> None:
    """Whatever goes wrong, a notice waits until it has been sent or read."""
    destination = delivery.destination
    try:
        TRANSPORTS[destination.channel].send(delivery.notice, destination)
    except Unwanted:
        delivery.delete()
    except Throttled as pause:
        _put_off(delivery, pause.wait, attempts=delivery.attempts - 1)
    except Refusal as refusal:
        logger.warning("Halted %s: %s", destination, refusal)
        with transaction.atomic():
            _put_off(delivery, timedelta(0), attempts=0)
            if _note(destination, Health.GONE if isinstance(refusal, Gone) else Health.REFUSED, str(refusal)):
                _tell_of_halt(destination, refusal)
    except Exception as fault:
        outage = as_outage(fault)
        logger.warning("Will retry %s: %s", delivery, outage)
        _put_off(delivery, outage.wait or wait_after(delivery.attempts), attempts=delivery.attempts)
        _note(destination, Health.DELAYED, str(outage))
    else:
        delivery.delete()
        if destination.health == Health.DELAYED:
            _note(destination, Health.WORKING, "")


def _put_off(delivery: Delivery, wait: timedelta, *, attempts: int) -> None:
    Delivery.objects.filter(pk=delivery.pk).update(due_at=timezone.now() + wait, attempts=attempts)


def _note(destination: Destination, health: Health, trouble: str) -> bool:
    """Notes nothing if the address has been replaced meanwhile, or another process has halted it."""
    unchanged = Destination.objects.filter(pk=destination.pk, address=destination.address).exclude(health__in=HALTED)
    return bool(unchanged.update(health=health, trouble=trouble))


def _tell_of_halt(destination: Destination, refusal: Refusal) -> None:
    text = f"Your notices {TRANSPORTS[destination.channel].how} have halted. {refusal}"
    path = reverse("notice_settings")
    notify(players=[destination.player], fight=None, kind=Kind.HALT, text=text, path=path, once=new_secret())

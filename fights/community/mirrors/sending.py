"""The background job. A process claims a mirror for one message at a time, so several keep its posts in order."""

import logging
from datetime import timedelta
from typing import Any

from django.db.models import F
from django.utils import timezone

from fights.community.mirrors import consent
from fights.community.mirrors.models import Mirror, Stage
from fights.community.mirrors.pieces import fill_outbox
from fights.community.notices.sending import ATTEMPTS, CLAIM, wait_after
from fights.community.notices.transports import discord, web
from fights.community.notices.transports.trouble import Gone, TryLater, Undeliverable
from fights.core.changes import locked_fight

PROGRESS = (
    *("has_opened", "has_closed", "next_number", "untold", "outbox", "outbox_number"),
    *("refused", "caught_up_with", "attempts", "due_at"),
)

logger = logging.getLogger(__name__)


def send_due() -> None:
    while mirror := _claim_next():
        if consent.obstacle(mirror.fight) or consent.yet_to_agree(mirror):
            with locked_fight(mirror.fight_id):
                Mirror.objects.filter(pk=mirror.pk).delete()
        else:
            _take_turn(mirror)


def rest(start: str, wait: timedelta, **signal: Any) -> None:
    web.rest(Mirror.objects.filter(address__startswith=start), wait)


def _claim_next() -> Mirror | None:
    now = timezone.now()
    behind = Mirror.objects.filter(stage=Stage.ON, caught_up_with__lt=F("fight__version"))
    due = behind.filter(due_at__lte=now, rests_until__lte=now).select_related("fight").order_by("due_at", "pk")
    while mirror := due.first():
        unclaimed = Mirror.objects.filter(pk=mirror.pk, claims=mirror.claims)
        mirror.claims += 1
        if unclaimed.update(claims=mirror.claims, due_at=now + CLAIM):
            return mirror
    return None


def _take_turn(mirror: Mirror) -> None:
    fill_outbox(mirror)
    wait = timedelta(0)
    if mirror.outbox:
        wait = _attempt(mirror)
    else:
        mirror.caught_up_with = mirror.fight.version
    mirror.due_at = timezone.now() + wait
    if mirror.stage == Stage.ON:
        _release(mirror, *PROGRESS)
        return
    with locked_fight(mirror.fight_id):
        if _release(mirror, *PROGRESS, "stage"):
            consent.tell(mirror, [mirror.proposer], "This fight's mirror has halted: its webhook does not work.")


def _release(mirror: Mirror, *fields: str) -> bool:
    """Saves nothing if the mirror was stopped meanwhile, or if the claim ran out and another process has it."""
    still_ours = Mirror.objects.filter(pk=mirror.pk, claims=mirror.claims)
    return bool(still_ours.update(**{name: getattr(mirror, name) for name in fields}))


def _attempt(mirror: Mirror) -> timedelta:
    """Sends the first message in the outbox, and says how long to wait before the next attempt."""
    try:
        discord.say(mirror.address, mirror.outbox[0])
    except Gone:
        mirror.stage, mirror.outbox = Stage.GONE, []
        return timedelta(0)
    except Undeliverable as trouble:
        logger.warning("Gave up on a message of %s: %s", mirror, trouble)
        mirror.refused += 1
    except TryLater as trouble:
        return _put_off(mirror, str(trouble), trouble.wait)
    except Exception as fault:
        return _put_off(mirror, type(fault).__name__)  # its message may quote the address, which is a secret
    mirror.outbox, mirror.attempts = mirror.outbox[1:], 0
    return timedelta(0)


def _put_off(mirror: Mirror, reason: str, wait: timedelta | None = None) -> timedelta:
    """The message keeps its place, so that no later one overtakes it."""
    mirror.attempts += 1
    if mirror.attempts >= ATTEMPTS:
        mirror.stage = Stage.UNREACHABLE
    logger.warning("%s %s: %s", "Will retry" if mirror.stage == Stage.ON else "Halted", mirror, reason)
    return wait or wait_after(mirror.attempts)

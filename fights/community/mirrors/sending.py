"""The background job. A process claims a mirror for one message at a time, so several keep its posts in order."""

import logging
from datetime import timedelta
from typing import Any

from django.db.models import F
from django.utils import timezone

from fights.community.mirrors import consent
from fights.community.mirrors.models import Mirror, Stage
from fights.community.mirrors.pieces import fill_outbox
from fights.community.notices.transports import discord, web
from fights.community.notices.transports.trouble import CLAIM, Gone, Refusal, Throttled, as_outage, wait_after
from fights.core.changes import locked_fight
from runtime.rows import has_rows

ATTEMPTS = 10  # which take 11 hours
UNDER_WAY = (Stage.ASKING.value, Stage.ON.value)
PROGRESS = (
    *("has_opened", "has_closed", "next_number", "untold", "open_proposal", "outbox", "outbox_number"),
    *("stage", "trouble", "caught_up_with", "attempts", "due_at"),
)

logger = logging.getLogger(__name__)


def send_due() -> None:
    is_behind = "stage IN (%s, %s) AND caught_up_with < (SELECT version FROM fights_fight WHERE id = fight_id)"
    if not has_rows(Mirror, is_behind, *UNDER_WAY):
        return
    while mirror := _claim_next():
        if consent.obstacle(mirror.fight):
            with locked_fight(mirror.fight_id):
                Mirror.objects.filter(pk=mirror.pk).delete()
            continue
        consent.review(mirror)
        if mirror.stage == Stage.ON:
            _take_turn(mirror)
        else:
            mirror.caught_up_with, mirror.due_at = mirror.fight.version, timezone.now()
            _release(mirror, "caught_up_with", "due_at")


def rest(start: str, wait: timedelta, **signal: Any) -> None:
    web.rest(Mirror.objects.filter(address__startswith=start), wait)


def _claim_next() -> Mirror | None:
    now = timezone.now()
    behind = Mirror.objects.filter(stage__in=UNDER_WAY, caught_up_with__lt=F("fight__version"))
    due = behind.filter(due_at__lte=now, rests_until__lte=now).select_related("fight").order_by("due_at", "pk")
    while mirror := due.first():
        unclaimed = Mirror.objects.filter(pk=mirror.pk, claims=mirror.claims)
        mirror.claims += 1
        if unclaimed.update(claims=mirror.claims, due_at=now + CLAIM):
            return mirror
    return None


def _take_turn(mirror: Mirror) -> None:
    fill_outbox(mirror)
    wait, was_well = timedelta(0), not mirror.trouble
    if mirror.outbox:
        wait = _attempt(mirror)
    else:
        mirror.caught_up_with, mirror.attempts, mirror.trouble = mirror.fight.version, 0, ""
    mirror.due_at = timezone.now() + wait
    if not mirror.is_halted and was_well == (not mirror.trouble):
        _release(mirror, *PROGRESS)
        return
    with locked_fight(mirror.fight_id):  # so that open pages say how the mirror stands
        if _release(mirror, *PROGRESS) and mirror.is_halted:
            consent.tell(mirror, [mirror.proposer], f"This fight's mirror has halted. {mirror.trouble}")


def _release(mirror: Mirror, *fields: str) -> bool:
    """Saves nothing if the mirror was stopped meanwhile, or if the claim ran out and another process has it."""
    still_ours = Mirror.objects.filter(pk=mirror.pk, claims=mirror.claims)
    return bool(still_ours.update(**{name: getattr(mirror, name) for name in fields}))


def _attempt(mirror: Mirror) -> timedelta:
    """Sends the first message in the outbox, and says how long to wait before the next attempt.

    A message that fails keeps its place, so that it is not lost and no later one overtakes it.
    """
    wait = timedelta(0)
    try:
        if why := consent.obstacle_to_channel(
            mirror.fight, mirror.address, is_to_site_channel=mirror.is_to_site_channel
        ):
            raise Gone(why)
        discord.say(mirror.address, mirror.outbox[0])
    except Throttled as pause:
        return pause.wait
    except Refusal as refusal:
        mirror.stage, mirror.trouble = Stage.GONE if isinstance(refusal, Gone) else Stage.REFUSED, str(refusal)
    except Exception as fault:
        outage = as_outage(fault)
        mirror.attempts, mirror.trouble = mirror.attempts + 1, str(outage)
        wait = outage.wait or wait_after(mirror.attempts)
        if mirror.attempts >= ATTEMPTS:
            mirror.stage = Stage.UNREACHABLE
    else:
        mirror.outbox, mirror.attempts, mirror.trouble = mirror.outbox[1:], 0, ""
        return wait
    logger.warning("%s %s: %s", "Halted" if mirror.is_halted else "Will retry", mirror, mirror.trouble)
    return wait

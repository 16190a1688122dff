"""Getting the partner's attention: at once after a change, and by a sweep after a restart."""

import logging
from collections import Counter
from datetime import timedelta
from functools import cache
from typing import Any

from django.db.models import Exists, F, OuterRef
from django.utils import timezone

from fights.core.changes import fight_changed
from fights.core.posting import Stale
from fights.models import Fight, Nudge, has_its_rules
from fights.practice.sparring.narrator.asking import StillWriting
from fights.practice.sparring.partner import attend
from runtime import background, workers

logger = logging.getLogger(__name__)

SWEEP_SECONDS = 1
CLAIM = timedelta(seconds=10)  # after which a fight is taken up again, if its process failed or died


def start() -> None:
    job = background.every(SWEEP_SECONDS, sweep)

    def wake_if_sparring(fight: Fight, **signal: Any) -> None:
        if fight.is_sparring:
            job.wake()

    fight_changed.connect(wake_if_sparring, weak=False)


@cache
def release_claims() -> None:
    """Once, as a process starts, since they may be its predecessor's. If two then think, only one can post."""
    Nudge.objects.update(due_at=timezone.now())


def sweep() -> None:
    """Players take turns, however many fights each has."""
    workers.started()
    release_claims()
    turns, seen_to = Counter[int | None](), set[tuple[int, int]]()
    playable = Exists(Fight.objects.filter(has_its_rules(), pk=OuterRef("fight")))
    due = Nudge.objects.filter(playable, fight__seats__number=0).order_by("due_at")
    due = due.annotate(player=F("fight__seats__player"))
    # The list is read again each time, so that a newcomer goes ahead of those who have had a turn.
    while waiting := [
        each for each in due.filter(due_at__lte=timezone.now()) if (each.pk, each.version) not in seen_to
    ]:
        nudge = min(waiting, key=lambda each: turns[each.player])
        turns[nudge.player] += 1
        seen_to.add((nudge.pk, nudge.version))
        _take_up(nudge)


def _take_up(nudge: Nudge) -> None:
    unless_renewed = Nudge.objects.filter(pk=nudge.pk, version=nudge.version)
    claimed_until = timezone.now() + CLAIM
    if not unless_renewed.filter(due_at=nudge.due_at).update(due_at=claimed_until):
        return  # another process is thinking about it
    try:
        attend(nudge.fight)
    except StillWriting as wait:
        unless_renewed.filter(due_at=claimed_until).update(due_at=wait.until)  # unless it has answered already
    except (Stale, workers.Closing):
        unless_renewed.update(due_at=nudge.due_at)  # for the next sweep
    except Exception:
        logger.exception("The sparring partner is stuck in fight %s, and will try again", nudge.fight_id)
    else:
        unless_renewed.delete()

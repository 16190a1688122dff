"""Getting the partner's attention: at once after a change, and by a sweep after a restart."""

import logging
from datetime import timedelta
from functools import cache
from typing import Any

from django.utils import timezone

from fights.core.changes import fight_changed
from fights.core.posting import Stale
from fights.models import Fight, Nudge
from fights.practice.sparring.partner import attend
from rulesets.registry import RULESETS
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
    workers.started()
    release_claims()
    for due in list(Nudge.objects.filter(due_at__lte=timezone.now(), fight__ruleset__in=RULESETS).order_by("due_at")):
        unless_renewed = Nudge.objects.filter(pk=due.pk, version=due.version)
        if not unless_renewed.filter(due_at=due.due_at).update(due_at=timezone.now() + CLAIM):
            continue  # another process is thinking about it
        try:
            attend(due.fight)
        except (Stale, workers.Closing):
            unless_renewed.update(due_at=due.due_at)  # for the next sweep
        except Exception:
            logger.exception("The sparring partner is stuck in fight %s, and will try again", due.fight_id)
        else:
            unless_renewed.delete()

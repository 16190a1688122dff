"""Working through the studies. They take turns, and each batch is saved, so a restart loses one batch at most."""

import logging
from dataclasses import astuple

from django.utils import timezone

from fights.models import Stage, Study
from fights.practice.lab.batches import play_for
from fights.practice.lab.studies import MOST_MINUTES
from runtime import background, workers

logger = logging.getLogger(__name__)

SWEEP_SECONDS = 1
BATCH_SECONDS = 0.5


def start() -> None:
    def work() -> None:
        if run_a_batch():
            job.wake()

    job = background.every(SWEEP_SECONDS, work)


def run_a_batch() -> bool:
    """Whether there was anything to do."""
    study = Study.objects.filter(stage=Stage.RUNNING).order_by("worked_at").first()
    if study is None:
        return False
    # Its owner may stop it meanwhile, or another process may play the same fights first.
    if_unchanged = Study.objects.filter(pk=study.pk, stage=Stage.RUNNING, played=study.played)
    try:
        tallies, took = workers.run(play_for, BATCH_SECONDS, study.experiment, study.tallies, study.fights_each)
    except workers.Closing:
        return False
    except Exception:
        logger.exception("Study %s has failed", study.pk)
        if_unchanged.update(stage=Stage.FAILED)
        return True

    played, seconds = sum(tally.fights for tally in tallies.values()), study.seconds + took
    unfinished = Stage.OUT_OF_TIME if seconds >= 60 * MOST_MINUTES else Stage.RUNNING
    if_unchanged.update(
        stage=Stage.DONE if played >= study.total else unfinished,
        played=played,
        seconds=seconds,
        counts=[astuple(tally) for tally in tallies.values()],
        worked_at=timezone.now(),
    )
    return True

"""Reminders and deadlines, found in the database, so that they fire once whoever is running."""

from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from fights.core.changes import locked_fight
from fights.models import ClockStage, Fight, Pace

SWEEP_SECONDS = 3
WARNING = {
    Pace.QUARTER_HOUR: timedelta(minutes=5),
    Pace.DAY: timedelta(hours=4),
    Pace.THREE_DAYS: timedelta(hours=12),
    Pace.WEEK: timedelta(hours=24),
}


def sweep() -> None:
    now = timezone.now()
    due = Q(deadline__lte=now, clock_stage__lt=ClockStage.OVERDUE)
    for pace, warning in WARNING.items():
        due |= Q(pace=pace, deadline__lte=now + warning, clock_stage=ClockStage.RUNNING)
    for fight_id in list(Fight.objects.filter(due).values_list("pk", flat=True)):
        with locked_fight(fight_id) as fight:
            # Another process, or a move, may have got here first.
            if not Fight.objects.filter(due, pk=fight_id).exists():
                continue
            if fight.is_read_only:  # nobody can move, so nobody is late
                fight.restart_clock()
            else:
                fight.clock_stage = ClockStage.OVERDUE if fight.is_overdue else ClockStage.REMINDED

from django.db import models
from django.utils import timezone

from fights.models.fights import Fight


class Nudge(models.Model):
    """A sparring fight has changed since the partner last looked. It commits with the change, so none is missed."""

    fight = models.OneToOneField(Fight, models.CASCADE, related_name="+")
    version = models.PositiveIntegerField()
    due_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Fight {self.fight_id}, at version {self.version}"

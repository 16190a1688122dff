from django.conf import settings
from django.db import models


def judges_name(number: int) -> str:
    """The log names a judge by number, as it names a fighter and never a player."""
    return f"Judge {number + 1}"


class Judge(models.Model):
    """A place on a fight's panel. The fight does not wait for it to be taken until the marks are due."""

    fight = models.ForeignKey("fights.Fight", models.CASCADE, related_name="judges", db_index=False)
    number = models.PositiveSmallIntegerField()
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="judging")
    owes = models.BooleanField(default=False, help_text="Whether the fight waits on this judge.")
    is_dropped = models.BooleanField(default=False, help_text="Whether the fight goes on without this place.")

    class Meta:
        ordering = ("number",)
        constraints = (models.UniqueConstraint(fields=("fight", "number"), name="one_judge_a_place"),)

    def __str__(self) -> str:
        return judges_name(self.number)

from django.db import models

from fights.models.choices import ClockStage, Phase
from fights.models.fights import Fight


class Change(models.Model):
    """What one change to a fight was. It commits with the change, and is kept until every follower has had it."""

    fight = models.ForeignKey(Fight, models.CASCADE, related_name="changes")
    version = models.PositiveIntegerField()
    made_at = models.DateTimeField(auto_now_add=True)
    phase_before = models.CharField(max_length=16, choices=Phase)
    phase = models.CharField(max_length=16, choices=Phase)
    last_number = models.PositiveIntegerField()
    first_post = models.PositiveIntegerField(null=True, help_text="The number of the first that it made, if any.")
    actors = models.JSONField(help_text="The ids of the players who made it.")
    seated = models.JSONField(help_text="The numbers of the seats that were taken.")
    called = models.JSONField(help_text="The ids of the players whom the fight now waits on, and did not before.")
    excused = models.JSONField(help_text="The ids of those whom it no longer waits on.")
    proposed = models.BooleanField(help_text="Whether its last post is a proposal that waits for an answer.")
    settled = models.BooleanField(help_text="Whether a proposal stopped waiting for its answer.")
    ruled = models.BooleanField(help_text="Whether its last post is a ruling, or a choice about the clock.")
    went_public = models.BooleanField(default=False, help_text="Whether it entered the lobby, or the public list.")
    clock_stage = models.PositiveSmallIntegerField(choices=ClockStage, null=True, help_text="If it reached a new one.")

    def __str__(self) -> str:
        return f"Version {self.version} of fight {self.fight_id}"


class Cursor(models.Model):
    """How far a follower has got through one fight's changes.

    There is one for each fight because, across fights, PostgreSQL does not commit rows in the order of their ids.
    """

    follower = models.CharField(max_length=32)
    fight = models.ForeignKey(Fight, models.CASCADE, related_name="cursors", db_index=False)
    version = models.PositiveIntegerField()

    class Meta:
        constraints = (models.UniqueConstraint(fields=("fight", "follower"), name="one_cursor_a_follower"),)

    def __str__(self) -> str:
        return f"{self.follower} at version {self.version} of fight {self.fight_id}"

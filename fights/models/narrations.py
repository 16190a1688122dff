from django.db import models
from django.utils import timezone

from fights.models.fights import Fight
from fights.models.posts import LONGEST_KEY


class Narration(models.Model):
    """One request to the language model, for one of the sparring partner's posts. A day's rows make up the cap."""

    fight = models.ForeignKey(Fight, models.CASCADE, related_name="narrations", db_index=False)
    key = models.CharField(max_length=LONGEST_KEY)
    asked_at = models.DateTimeField(auto_now_add=True)
    due_at = models.DateTimeField(db_index=True, help_text="When the partner stops waiting.")
    has_ended = models.BooleanField(default=False, help_text="Whether it did so in time, with words or without.")
    text = models.TextField(blank=True)

    class Meta:
        constraints = (models.UniqueConstraint(fields=("fight", "key"), name="one_narration_a_post"),)

    def __str__(self) -> str:
        return f"Fight {self.fight_id}, {self.key}"

    @property
    def is_awaited(self) -> bool:
        return not self.has_ended and self.due_at > timezone.now()

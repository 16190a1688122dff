from django.conf import settings
from django.db import models

from fights.models.fights import Fight


class Draft(models.Model):
    fight = models.ForeignKey(Fight, models.CASCADE, related_name="drafts")
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="drafts")
    text = models.TextField(blank=True)
    choices = models.JSONField(default=dict, help_text="The composer's other inputs, as it posts them.")
    revision = models.PositiveIntegerField(default=0, help_text="Rises with each save.")
    tab = models.CharField(max_length=64, blank=True, help_text="The page that last saved it.")

    class Meta:
        constraints = (models.UniqueConstraint(fields=("fight", "player"), name="one_draft_a_player"),)

    def __str__(self) -> str:
        return f"Draft {self.pk}"

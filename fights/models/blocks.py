from django.conf import settings
from django.db import models

from accounts.fields import LONGEST_NAME


class Block(models.Model):
    """It works both ways, but only the blocker sees it or can lift it."""

    blocker = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="blocks")
    blocked = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    name = models.CharField(max_length=LONGEST_NAME, help_text="Theirs at the time. A new one could be a message.")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ("-pk",)
        constraints = (models.UniqueConstraint(fields=("blocker", "blocked"), name="one_block_a_pair"),)

    def __str__(self) -> str:
        return f"{self.blocker} blocks {self.blocked}"

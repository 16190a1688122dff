from django.conf import settings
from django.db import models


class MatureOptIn(models.Model):
    """A player has said that they are an adult, and want to be shown mature fights."""

    player = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"{self.player} is shown mature fights"

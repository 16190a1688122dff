from django.db import models

from fights.models.fights import Fight
from fights.models.posts import Post

LONGEST_REASON = 2_000


class Outcome(models.TextChoices):
    OPEN = "open", "Waiting for an answer."
    AGREED = "agreed", "Agreed."
    DECLINED = "declined", "Declined."
    WITHDRAWN = "withdrawn", "Withdrawn."
    LAPSED = "lapsed", "Lapsed: the fight moved on."


class Proposal(models.Model):
    """Its post is what the thread shows, whatever becomes of it. The post's author proposed it."""

    fight = models.ForeignKey(Fight, models.CASCADE, related_name="proposals")
    post = models.OneToOneField(Post, models.CASCADE, related_name="proposal")
    ruling = models.JSONField()
    wording = models.TextField()
    agreed = models.JSONField(default=list, help_text="The ids of the players who have agreed so far.")
    outcome = models.CharField(max_length=16, choices=Outcome, default=Outcome.OPEN)

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=("fight",), condition=models.Q(outcome="open"), name="one_open_proposal"),
        )

    def __str__(self) -> str:
        return self.wording

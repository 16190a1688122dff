from django.conf import settings
from django.db import models

from fights.columns import EventsField
from fights.models import EarlierWording, Post

LONGEST_REMARK = 2000


class Reason(models.TextChoices):
    HARASSMENT = "harassment", "Harassment or hate"
    UNMARKED = "unmarked", "Mature, but not marked so"
    PRIVATE = "private", "Someone’s private details"
    SPAM = "spam", "Spam"
    OTHER = "other", "Something else"


class Outcome(models.TextChoices):
    OPEN = "open", "Open"
    HIDDEN = "hidden", "Post hidden"
    DISMISSED = "dismissed", "Dismissed"


class Report(models.Model):
    """It keeps no copy of the prose: a post's history has whatever its writer replaces afterwards."""

    post = models.ForeignKey(Post, models.CASCADE, related_name="reports")
    reporter = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="reports")
    reason = models.CharField(max_length=16, choices=Reason)
    text = models.TextField(blank=True)
    outcome = models.CharField(max_length=16, choices=Outcome, default=Outcome.OPEN, db_index=True)
    created_at = models.DateTimeField("filed", auto_now_add=True)

    def __str__(self) -> str:
        return f"Report {self.pk}"


class HiddenPost(models.Model):
    """What was taken out of a post. While it is here, nothing that reads posts can show it."""

    post = models.OneToOneField(Post, models.CASCADE, related_name="hidden")
    text = models.TextField(blank=True)
    telling = models.TextField(blank=True)
    events = EventsField(default=list, help_text="A free roll's, with its label.")
    created_at = models.DateTimeField("hidden", auto_now_add=True)

    def __str__(self) -> str:
        return f"Post {self.post.number} of fight {self.post.fight_id}"


class HiddenEdit(EarlierWording):
    """An `Edit` of a hidden post."""

    hidden = models.ForeignKey(HiddenPost, models.CASCADE, related_name="edits")

    def __str__(self) -> str:
        return f"An edit of {self.hidden}"


class Ban(models.Model):
    """What keeps the player out is `is_active`. This says that it was the host's doing, and why."""

    player = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="ban")
    reason = models.TextField(blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"The ban of {self.player}"

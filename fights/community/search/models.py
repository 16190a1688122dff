"""The full-text indexes are on `terms`, and the first migration makes them.

On SQLite they are kept by triggers, which a migration that copies one of these tables must make again.
"""

from django.db import models

from fights.models import Fight, Post


class IndexedFight(models.Model):
    """A fight's title, names and scene, and how far its posts have been indexed."""

    fight = models.OneToOneField(Fight, models.CASCADE, primary_key=True, related_name="indexed")
    terms = models.TextField(default="")
    readers = models.TextField(default="", help_text="The terms, in all its rows, that say who may find it.")
    version = models.PositiveIntegerField(default=0)
    change = models.PositiveIntegerField(default=0)
    is_behind = models.BooleanField(default=True, help_text="Whether the background job has more to do for it.")

    class Meta:
        indexes = (models.Index(fields=("fight",), condition=models.Q(is_behind=True), name="search_backlog"),)

    def __str__(self) -> str:
        return f"The terms of fight {self.pk}"


class IndexedPost(models.Model):
    post = models.OneToOneField(Post, models.CASCADE, primary_key=True, related_name="+")
    terms = models.TextField()

    def __str__(self) -> str:
        return f"The terms of post {self.pk}"

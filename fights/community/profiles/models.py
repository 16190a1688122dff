from django.db import models

from fights.models import Fight


class Chapter(models.Model):
    """A fight's place in a story. Chapters go in the order in which their fights were made."""

    fight = models.OneToOneField(Fight, models.CASCADE, primary_key=True, related_name="chapter")
    story = models.UUIDField(db_index=True, help_text="The same for all the chapters of one story.")

    def __str__(self) -> str:
        return f"A chapter: {self.fight}"

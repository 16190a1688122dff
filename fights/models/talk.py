from django.conf import settings
from django.db import models

from fights.models.fights import Fight
from fights.models.posts import LONGEST_KEY
from fights.prose import LATEST_MARKS

LONGEST_REMARK = 1_000


class Remark(models.Model):
    fight = models.ForeignKey(Fight, models.CASCADE, related_name="remarks")
    number = models.PositiveIntegerField()
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="remarks")
    key = models.CharField(max_length=LONGEST_KEY)
    text = models.TextField()
    text_marks = models.PositiveSmallIntegerField(default=LATEST_MARKS)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ("number",)
        constraints = (models.UniqueConstraint(fields=("fight", "number"), name="one_remark_a_number"),)

    def __str__(self) -> str:
        return f"Remark {self.number}"

    @property
    def byline(self) -> str:
        """Across a block it is their fighter's name, since a player could change their own into a message."""
        if self.author is None or not self.fight.has_block:
            return str(self.author or "Someone")
        places = [*self.fight.seats_of(self.author), self.fight.judge_of(self.author) or "The referee"]
        return str(places[0])

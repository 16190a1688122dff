from django.conf import settings
from django.db import models

from accounts.models import Player
from fights.models import LONGEST_TITLE, Fight, Outcome, Seat


class Chapter(models.Model):
    """A fight's place in a story. Chapters go in the order in which their fights were made."""

    fight = models.OneToOneField(Fight, models.CASCADE, primary_key=True, related_name="chapter")
    story = models.UUIDField(db_index=True, help_text="The same for all the chapters of one story.")

    def __str__(self) -> str:
        return f"A chapter: {self.fight}"


class Proposed(models.Model):
    """Words that stand once all of a fight's players agree, or on its referee's say. Declined ones can be reported."""

    fight = models.ForeignKey(Fight, models.CASCADE, related_name="%(class)ss")
    writer = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="%(class)ss_written")
    text = models.CharField(max_length=LONGEST_TITLE)
    agreed = models.JSONField(default=list, help_text="The numbers of the seats whose players have agreed so far.")
    outcome = models.CharField(max_length=16, choices=Outcome, default=Outcome.OPEN)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        abstract = True
        ordering = ("pk",)

    def __str__(self) -> str:
        return self.text

    @property
    def byline(self) -> str:
        if self.writer_id and self.writer_id == self.fight.ruling_referee_id:
            return "The referee"
        seats = (seat.name for seat in self.fight.cast if self.writer_id and seat.player_id == self.writer_id)
        return next(seats, "Someone")

    @property
    def yet_to_agree(self) -> list[Player]:
        """Whoever has left the site has no say, and nor has a program."""
        seats = (seat for seat in self.fight.cast if seat.number not in self.agreed and not seat.is_program)
        return list(dict.fromkeys(seat.player for seat in seats if seat.player and seat.player.is_active))


class Renaming(Proposed):
    """A new title for a fight."""


class AwardKind(models.TextChoices):
    SCAR = "scar"
    TITLE = "title"
    RANK = "rank"
    POINTS = "points"


class Award(Proposed):
    """What a fight left a fighter with. It hangs on their seat, so it goes wherever that sheet does."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="awards")
    kind = models.CharField(max_length=16, choices=AwardKind)
    points = models.IntegerField(null=True)
    is_public = models.BooleanField(default=False, help_text="Shown even to those who cannot find its fight.")

    def __str__(self) -> str:
        if self.points is None:
            return self.text
        return f"{'−' if self.points < 0 else '+'}{abs(self.points):,} {self.text}".rstrip()


class Archived(models.Model):
    """A fight that a player has put away, out of their own lists."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="archived", db_index=False)
    fight = models.ForeignKey(Fight, models.CASCADE, related_name="+")

    class Meta:
        constraints = (models.UniqueConstraint(fields=("player", "fight"), name="archived_once"),)

    def __str__(self) -> str:
        return f"Archived: {self.fight}"

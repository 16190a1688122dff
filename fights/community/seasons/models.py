from datetime import date

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.fields import LONGEST_NAME
from fights.models import Fight


class SeasonQuerySet(models.QuerySet["Season"]):
    def open_on(self, day: date) -> "SeasonQuerySet":
        return self.filter(starts_on__lte=day, ends_on__gte=day)


class Season(models.Model):
    """Its days are UTC's, and both ends are included. A ruleset has one season at a time."""

    name = models.CharField(max_length=LONGEST_NAME)
    ruleset = models.CharField(max_length=40, db_index=True)
    ruleset_name = models.CharField(max_length=80)
    starts_on = models.DateField()
    ends_on = models.DateField()
    ranks = models.JSONField(default=list, help_text="Each rank's least wins and its name, the lowest first.")

    objects = SeasonQuerySet.as_manager()

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("season", args=[self.pk])

    @property
    def has_begun(self) -> bool:
        return self.starts_on <= timezone.localdate()

    @property
    def has_ended(self) -> bool:
        return self.ends_on < timezone.localdate()

    @property
    def stage(self) -> str:
        return "Finished" if self.has_ended else "Under way" if self.has_begun else "To come"

    def rank_for(self, wins: int) -> str:
        return next((str(name) for least, name in reversed(self.ranks) if wins >= least), "")


class Competitor(models.Model):
    """A player's line in a season. It outlasts their account, since others' ratings are worked out from it."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="competitors", db_index=False)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="standings")
    mu = models.FloatField(null=True, help_text="With sigma, OpenSkill's estimate. Null until a result counts.")
    sigma = models.FloatField(null=True)
    rating = models.IntegerField(default=0)
    is_provisional = models.BooleanField(default=True)
    won = models.PositiveIntegerField(default=0)
    drawn = models.PositiveIntegerField(default=0)
    lost = models.PositiveIntegerField(default=0)
    streak = models.PositiveIntegerField(default=0)
    best_streak = models.PositiveIntegerField(default=0)
    opponents = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ("is_provisional", "-rating", "-won", "pk")
        indexes = (models.Index(fields=("season", "is_provisional", "-rating", "-won", "id"), name="standings"),)

    def __str__(self) -> str:
        return str(self.player) if self.player and self.player.is_active else "Someone who has left"

    @property
    def rank(self) -> str:
        return self.season.rank_for(self.won)


class Result(models.Model):
    """A season's table is these, worked through in order. In a draw, the two are in either column."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="results")
    fight = models.OneToOneField(Fight, models.SET_NULL, null=True, related_name="+")
    winner = models.ForeignKey(Competitor, models.CASCADE, related_name="+")
    loser = models.ForeignKey(Competitor, models.CASCADE, related_name="+")
    is_draw = models.BooleanField()
    is_void = models.BooleanField(default=False)
    counts = models.BooleanField(default=False, help_text="Not if it is void, or one too many between these two.")
    ended_at = models.DateTimeField()

    class Meta:
        ordering = ("pk",)

    def __str__(self) -> str:
        return f"Result {self.pk}"

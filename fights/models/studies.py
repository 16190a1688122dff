from django.conf import settings
from django.db import models
from django.urls import reverse

from fights.columns import LinesField
from rulebooks import lookup
from rulebooks.models import Version
from rulesets import lab
from rulesets.registry import RULESETS


class Stage(models.TextChoices):
    RUNNING = "running", "Running"
    DONE = "done", "Finished"
    STOPPED = "stopped", "Stopped"
    OUT_OF_TIME = "out_of_time", "Stopped at the time limit"
    FAILED = "failed", "Stopped by a fault"


class Study(models.Model):
    """An experiment, with frozen copies of its sheets, and its results so far."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="studies")
    ruleset = models.CharField(max_length=40)
    rulebook_version = models.ForeignKey(Version, models.PROTECT, null=True, blank=True, related_name="studies")
    options = models.JSONField()
    house_rules = LinesField(default=list)
    names = models.JSONField()
    sheets = models.JSONField()
    level = models.CharField(max_length=16)
    fights_each = models.PositiveIntegerField()
    first_only = models.BooleanField(help_text="Whether the others meet only the first fighter, and not each other.")

    stage = models.CharField(max_length=16, choices=Stage, default=Stage.RUNNING, db_index=True)
    played = models.PositiveIntegerField(default=0)
    seconds = models.FloatField(default=0)
    counts = models.JSONField(default=list, help_text="A tally for each pairing, in order.")
    created_at = models.DateTimeField(auto_now_add=True)
    worked_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ("-pk",)
        constraints = (
            models.UniqueConstraint(fields=("owner",), condition=models.Q(stage="running"), name="one_running_study"),
        )

    def __str__(self) -> str:
        return f"{self.names[0]} against {len(self.names) - 1} more" if self.first_only else ", ".join(self.names)

    def get_absolute_url(self) -> str:
        return reverse("study", args=[self.ruleset, self.pk])

    @property
    def experiment(self) -> lab.Experiment:
        rules = lookup.version(self.rulebook_version_id) if self.rulebook_version_id else RULESETS[self.ruleset]
        return lab.Experiment(rules, self.options, self.sheets, self.level, seed=self.pk or 0)

    @property
    def pairings(self) -> list[lab.Pairing]:
        return [pairing for pairing in lab.pairings(len(self.sheets)) if pairing.one == 0 or not self.first_only]

    @property
    def tallies(self) -> lab.Tallies:
        counts = self.counts or [()] * len(self.pairings)
        return {pairing: lab.Tally(*each) for pairing, each in zip(self.pairings, counts, strict=True)}

    @property
    def total(self) -> int:
        return len(self.pairings) * self.fights_each

    @property
    def is_running(self) -> bool:
        return self.stage == Stage.RUNNING

from django.conf import settings
from django.db import models
from django.urls import reverse

from accounts.links import new_secret

HIDDEN_NAME = "Hidden rules"


class Rulebook(models.Model):
    """A system, through all its versions. Characters and fights name it by `key`, and whoever has that can use it.

    A starter gets a row, with no author, when it is first played: a later release may revise its file.
    """

    key = models.CharField(max_length=40, unique=True, default=new_secret, editable=False)
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="rulebooks")
    name = models.CharField(max_length=80, help_text="As its latest version has it.")
    summary = models.TextField(blank=True)
    based_on = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")
    is_listed = models.BooleanField("listed", default=False, help_text="In the library, by its author's choice.")
    is_featured = models.BooleanField("featured", default=False, help_text="On the menus, by the host's choice.")
    is_hidden = models.BooleanField("hidden", default=False)
    is_trial = models.BooleanField(default=False, help_text="A draft as it stood, for its author to spar by.")
    fights_played = models.PositiveIntegerField(default=0, help_text="Those that began, without sparring.")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ("-pk",)
        indexes = (
            models.Index(fields=("-is_featured", "-fights_played"), condition=models.Q(is_listed=True), name="library"),
        )

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("rules", args=[self.key])


class Version(models.Model):
    """A published text. It never changes and its key is never used again, so each process can keep it in memory."""

    key = models.CharField(max_length=32, primary_key=True, default=new_secret, editable=False)
    rulebook = models.ForeignKey(Rulebook, models.CASCADE, related_name="versions", db_index=False)
    number = models.PositiveIntegerField()
    text = models.TextField()
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ("number",)
        constraints = (models.UniqueConstraint(fields=("rulebook", "number"), name="one_version_a_number"),)

    def __str__(self) -> str:
        return f"Version {self.number} of rulebook {self.rulebook_id}"


class Draft(models.Model):
    """Its author's working copy of a rulebook. Nobody else sees it, and its text need not load."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="rulebook_drafts")
    rulebook = models.OneToOneField(Rulebook, models.CASCADE, null=True, help_text="Once it has been published.")
    based_on = models.ForeignKey(Rulebook, models.SET_NULL, null=True, related_name="+")
    name = models.CharField(max_length=80)
    text = models.TextField()
    updated_at = models.DateTimeField(auto_now=True)

    class Meta:
        ordering = ("-updated_at",)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("draft_forms", args=[self.pk])

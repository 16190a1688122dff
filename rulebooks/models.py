from django.conf import settings
from django.db import models
from django.urls import reverse

from accounts.links import new_secret


class Rulebook(models.Model):
    """A system, through all its versions. Characters and fights name it by `key`, and whoever has that can use it.

    A starter gets a row, with no author, when it is first played: a later release may revise its file.
    """

    key = models.CharField(max_length=40, unique=True, default=new_secret, editable=False)
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="rulebooks")
    name = models.CharField(max_length=80, help_text="As its latest version has it.")
    summary = models.TextField(blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ("-pk",)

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

from typing import Any

from django.contrib.auth.models import AbstractUser
from django.db import models
from django.dispatch import Signal
from django.urls import reverse

from accounts.fields import LONGEST_NAME
from accounts.names import LONGEST_PLAIN_NAME, plain

renamed = Signal()  # with the `player`


class Player(AbstractUser):
    """A guest is a player with a resume link and no password. Signing up changes that same row."""

    first_name = last_name = None  # type: ignore[assignment]
    name = models.CharField(max_length=LONGEST_NAME)
    plain_name = models.CharField(max_length=LONGEST_PLAIN_NAME, default="", editable=False)
    has_chosen_name = models.BooleanField(default=True, help_text="Nobody is asked for one just to spar.")
    is_guest = models.BooleanField(default=False)
    resume_secret = models.CharField(max_length=32, unique=True, null=True, blank=True, editable=False)

    class Meta(AbstractUser.Meta):
        indexes = (models.Index(fields=("plain_name",), name="players_by_name"),)

    def __str__(self) -> str:
        return (self.name or self.username) if self.has_chosen_name else "Unnamed player"

    def save(self, **how: Any) -> None:
        self.plain_name = plain(self.name)
        if "name" in (how.get("update_fields") or ()):
            how["update_fields"] = [*how["update_fields"], "plain_name"]
        super().save(**how)

    def get_full_name(self) -> str:
        return str(self)

    get_short_name = get_full_name

    def rename(self, name: str) -> None:
        self.name, self.has_chosen_name = name, True
        self.save(update_fields=["name", "has_chosen_name"])
        renamed.send(Player, player=self)

    def become_an_account(self, default_name: str) -> None:
        """Saves nothing."""
        self.is_guest, self.resume_secret = False, None
        if not (self.name and self.has_chosen_name):
            self.name, self.has_chosen_name = default_name, True

    @property
    def resume_path(self) -> str:
        return reverse("resume", args=[self.resume_secret])


class SiteSettings(models.Model):
    """There is one row at most. Until the host saves it, the defaults hold."""

    rules = models.TextField("site rules", blank=True)
    allows_signups = models.BooleanField("new accounts are allowed", default=True)
    allows_guests = models.BooleanField("new guests are allowed", default=True)
    allows_mature = models.BooleanField("mature fights are allowed", default=True)

    class Meta:
        db_table = "accounts_house"
        verbose_name = verbose_name_plural = "site settings"

    def __str__(self) -> str:
        return "Site settings"

    @classmethod
    def current(cls) -> "SiteSettings":
        return cls.objects.first() or cls(pk=1)

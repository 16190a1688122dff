from typing import Any

from django.contrib.auth.models import AbstractUser
from django.db import models
from django.dispatch import Signal
from django.templatetags.static import static
from django.urls import reverse
from django.utils import timezone

from accounts.fields import LONGEST_NAME
from accounts.links import new_secret
from accounts.names import LONGEST_PLAIN_NAME, plain

renamed = Signal()  # with the `player`

PROGRAMS = models.Q(username__contains=" ")  # no person can choose a username with a space
LONGEST_SITE_NAME = 40
USUAL_ACCENT = "8f2d2d"
USUAL_ICONS = {"small": "icons/192.png", "large": "icons/512.png", "maskable": "icons/512.png"}


class Player(AbstractUser):
    """A guest is a player with a resume link and no password. Signing up changes that same row."""

    first_name = last_name = None  # type: ignore[assignment]
    name = models.CharField(max_length=LONGEST_NAME)
    plain_name = models.CharField(max_length=LONGEST_PLAIN_NAME, default="", editable=False)
    has_chosen_name = models.BooleanField(default=True, help_text="Nobody is asked for one just to spar.")
    is_guest = models.BooleanField(default=False)
    in_member_list = models.BooleanField(default=True)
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
    def is_program(self) -> bool:
        """Whether it is among the `PROGRAMS`."""
        return " " in self.username

    @property
    def role(self) -> str:
        return "host" if self.is_superuser else "moderator" if self.is_staff else ""

    @property
    def resume_path(self) -> str:
        return reverse("resume", args=[self.resume_secret])


class Holders(models.TextChoices):
    ANYONE = "anyone", "Any player"
    ACCOUNTS = "accounts", "Players with an account"
    HOSTS = "hosts", "Only hosts"


class SiteSettings(models.Model):
    """There is one row at most. Until the host saves it, the defaults hold.

    No process keeps a copy, so a change holds everywhere at once. A member's turn never has to read it.
    """

    name = models.CharField(max_length=LONGEST_SITE_NAME, blank=True)
    accent = models.CharField(max_length=6, default=USUAL_ACCENT, help_text="In hex, as the host chose it.")
    has_logo = models.BooleanField(default=False)
    icons_version = models.CharField(max_length=16, blank=True, help_text="Blank while the site has the usual icons.")
    welcome = models.TextField(blank=True)
    announcement = models.TextField(blank=True)
    rules = models.TextField("site rules", blank=True)
    allows_signups = models.BooleanField("new accounts are allowed", default=True)
    allows_guests = models.BooleanField("new guests are allowed", default=True)
    allows_mature = models.BooleanField("mature fights are allowed", default=True)
    is_members_only = models.BooleanField(default=False)
    allows_spectators = models.BooleanField(default=False, help_text="Strangers, on a site for members only.")
    host_links_used = models.PositiveIntegerField(default=0)
    tournament_holders = models.CharField(
        "who may hold a tournament", max_length=16, choices=Holders, default=Holders.ANYONE
    )
    publishers = models.CharField("who may publish a rulebook", max_length=16, choices=Holders, default=Holders.ANYONE)
    default_rules = models.CharField(max_length=40, blank=True)
    rules_off_menus = models.JSONField(default=list, blank=True)

    class Meta:
        db_table = "accounts_house"
        verbose_name = verbose_name_plural = "site settings"

    def __str__(self) -> str:
        return "Site settings"

    @classmethod
    def current(cls) -> "SiteSettings":
        return cls.objects.first() or cls(pk=1)

    @classmethod
    def change(cls, **values: Any) -> "SiteSettings":
        """Writes only these columns, so that one page never undoes another."""
        return cls.objects.update_or_create(values, pk=cls.current().pk)[0]

    @property
    def title(self) -> str:
        return self.name or "Riposte"

    @property
    def has_own_accent(self) -> bool:
        return self.accent != USUAL_ACCENT

    @property
    def icons(self) -> dict[str, str]:
        """The path of each, by its name."""
        if not self.icons_version:
            return {name: static(file) for name, file in USUAL_ICONS.items()}
        return {name: f"{reverse('site_icon', args=[name])}?v={self.icons_version}" for name in USUAL_ICONS}

    @property
    def takes_guests(self) -> bool:
        """Anyone can be a guest, so a site for members only takes no new ones."""
        return self.allows_guests and not self.is_members_only

    @property
    def strangers_may_watch(self) -> bool:
        return self.allows_spectators or not self.is_members_only


class Icon(models.Model):
    """Apart from the settings, which every page reads."""

    name = models.CharField(max_length=16, unique=True)
    png = models.BinaryField()

    def __str__(self) -> str:
        return f"The {self.name} icon"


class InvitationQuerySet(models.QuerySet["Invitation"]):
    def working(self) -> "InvitationQuerySet":
        return self.filter(uses__lt=models.F("most_uses"), expires_at__gt=timezone.now())


class Invitation(models.Model):
    """A link that lets people make an account, though sign-ups are closed."""

    secret = models.CharField(max_length=32, unique=True, default=new_secret, editable=False)
    maker = models.ForeignKey(Player, models.CASCADE, related_name="invitations")
    note = models.CharField(max_length=LONGEST_NAME, blank=True, help_text="For hosts alone.")
    uses = models.PositiveIntegerField(default=0)
    most_uses = models.PositiveIntegerField()
    created_at = models.DateTimeField(auto_now_add=True)
    expires_at = models.DateTimeField()

    objects = InvitationQuerySet.as_manager()

    def __str__(self) -> str:
        return f"Invitation {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("join", args=[self.secret])

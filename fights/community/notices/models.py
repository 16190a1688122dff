from django.conf import settings
from django.db import models
from django.utils import timezone

from accounts.fields import LONGEST_NAME
from accounts.links import new_secret
from accounts.models import SiteSettings
from fights.models import Fight
from runtime.rows import count_rows

LONGEST_TEXT = 300
LONGEST_PATH = 200


class Kind(models.TextChoices):
    TURN = "turn"
    CHALLENGE = "challenge"
    PROPOSAL = "proposal"
    DEADLINE = "deadline"
    RESULT = "result"
    TEST = "test"
    HALT = "halt"
    REPORT = "report"
    FOLLOWED = "followed"


class Channel(models.TextChoices):
    PUSH = "push"
    EMAIL = "email"
    DISCORD = "discord"
    PING = "ping"  # in the site's own Discord channel


class Health(models.TextChoices):
    WORKING = "working"
    DELAYED = "delayed"  # and tried again unasked
    REFUSED = "refused"
    GONE = "gone"


HALTED = (Health.REFUSED, Health.GONE)


class NoticeQuerySet(models.QuerySet["Notice"]):
    def unread(self) -> "NoticeQuerySet":
        return self.filter(read_at=None)

    def mark_read(self) -> None:
        if self.unread().exists():  # on SQLite, even a write of nothing waits for the lock
            self.unread().update(read_at=timezone.now())


class Notice(models.Model):
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="notices")
    fight = models.ForeignKey(Fight, models.CASCADE, null=True, related_name="notices")
    kind = models.CharField(max_length=16, choices=Kind)
    text = models.CharField(max_length=LONGEST_TEXT)
    path = models.CharField(max_length=LONGEST_PATH)
    once = models.TextField(help_text="The same again, for the same player, makes no second notice.")
    addressed = models.BooleanField(default=False, help_text="Whether its deliveries have been made out.")
    created_at = models.DateTimeField(default=timezone.now)
    read_at = models.DateTimeField(null=True)

    objects = NoticeQuerySet.as_manager()

    class Meta:
        ordering = ("-pk",)
        constraints = (models.UniqueConstraint(fields=("player", "once"), name="one_notice_an_occasion"),)
        indexes = (
            models.Index(fields=("player", "fight"), condition=models.Q(read_at=None), name="unread_notices"),
            models.Index(fields=("fight", "read_at"), name="notices_of_a_fight"),
            models.Index(fields=("id",), condition=models.Q(addressed=False), name="new_notices"),
        )

    def __str__(self) -> str:
        return self.text

    @property
    def heading(self) -> str:
        return self.fight.title if self.fight else SiteSettings.current().title


def count_unread(player_id: int) -> int:
    return count_rows(Notice, "player_id = %s AND read_at IS NULL", player_id)


class DestinationQuerySet(models.QuerySet["Destination"]):
    def resume(self) -> None:
        """Tries at once whatever has been waiting for these."""
        for each in self.exclude(health=Health.WORKING):
            if each.is_halted:
                Notice.objects.filter(player=each.player_id, kind=Kind.HALT).mark_read()
            each.deliveries.update(due_at=timezone.now())
        self.update(health=Health.WORKING, trouble="")


class Destination(models.Model):
    """Somewhere that a player's notices go: one of their browsers, their inbox, or a Discord channel."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="destinations")
    channel = models.CharField(max_length=16, choices=Channel)
    is_on = models.BooleanField(default=True)
    address = models.TextField(blank=True, help_text="A secret. Blank for email, which follows the account.")
    rests_until = models.DateTimeField(default=timezone.now, help_text="When the service will hear from us again.")
    health = models.CharField(max_length=16, choices=Health, default=Health.WORKING)
    trouble = models.TextField(blank=True, help_text="What is wrong, in words for the player.")

    push_keys = models.JSONField(default=dict)
    session_key = models.CharField(max_length=40, blank=True, help_text="The login that a push subscription ends with.")
    discord_id = models.CharField(max_length=20, blank=True)
    origin = models.TextField(blank=True, help_text="How the player reached the site, for when it has no RIPOSTE_URL.")
    unsubscribe_secret = models.CharField(max_length=32, unique=True, default=new_secret, editable=False)

    objects = DestinationQuerySet.as_manager()

    class Meta:
        constraints = (
            models.UniqueConstraint(
                fields=("player", "channel"), condition=~models.Q(channel="push"), name="one_inbox_and_one_webhook"
            ),
            models.UniqueConstraint(
                fields=("address",), condition=models.Q(channel="push"), name="one_player_a_browser"
            ),
        )

    def __str__(self) -> str:
        return f"{self.channel} destination {self.pk}"

    @property
    def is_halted(self) -> bool:
        return self.health in HALTED

    def link_to(self, path: str) -> str:
        return f"{settings.PUBLIC_URL or self.origin or settings.LOCAL_URL}{path}"


class Delivery(models.Model):
    """A notice that has yet to reach a destination."""

    notice = models.ForeignKey(Notice, models.CASCADE, related_name="deliveries")
    destination = models.ForeignKey(Destination, models.CASCADE, related_name="deliveries")
    due_at = models.DateTimeField(db_index=True)
    attempts = models.PositiveSmallIntegerField(default=0)

    def __str__(self) -> str:
        return f"notice {self.notice_id} to {self.destination}"


class PushKey(models.Model):
    """The key that signs this site's pushes. Subscriptions are bound to it, so it is kept and backed up with them."""

    private_pem = models.TextField()

    def __str__(self) -> str:
        return "The push key"


class Purpose(models.TextChoices):
    CHALLENGES = "challenges", "New challenges in the lobby"
    RESULTS = "results", "Results of public fights"
    ROUNDS = "rounds", "Tournament rounds"
    PINGS = "pings", "Pings, for members who ask for them"
    MIRRORS = "mirrors", "Whole fights, if their players agree"


class Webhook(models.Model):
    """One of the site's own Discord channels. No two have the same purpose."""

    name = models.CharField(max_length=LONGEST_NAME, help_text="As the host describes it to members.")
    address = models.TextField(unique=True, help_text="A secret.")
    purposes = models.JSONField(default=list)
    is_private = models.BooleanField(default=False, help_text="Whether only the site's members can read the channel.")
    origin = models.TextField(help_text="How the host reached the site, for when it has no RIPOSTE_URL.")

    health = models.CharField(max_length=16, choices=Health, blank=True, help_text="Blank until it has been tried.")
    trouble = models.TextField(blank=True)
    claims = models.PositiveIntegerField(default=0, help_text="Rises when a process takes its turn at sending.")
    attempts = models.PositiveSmallIntegerField(default=0)
    due_at = models.DateTimeField(default=timezone.now)
    rests_until = models.DateTimeField(default=timezone.now, help_text="When Discord will hear from us again.")

    def __str__(self) -> str:
        return f"the site's webhook {self.pk}"

    @classmethod
    def serving(cls, purpose: Purpose) -> "Webhook | None":
        return next((each for each in cls.objects.all() if purpose in each.purposes), None)

    @property
    def is_halted(self) -> bool:
        return self.health in HALTED

    @property
    def waiting(self) -> "models.QuerySet[Announcement]":
        ours = models.Q(purpose__in=self.purposes) | models.Q(purpose=Announcement.TEST, subject=self.pk)
        return Announcement.objects.filter(ours, done_at=None).order_by("pk")

    def may_name_things(self) -> bool:
        """On a site for members only, a channel's readers are strangers unless the host says otherwise."""
        return self.is_private or not SiteSettings.current().is_members_only

    def link_to(self, path: str) -> str:
        return f"{settings.PUBLIC_URL or self.origin}{path}"


class Announcement(models.Model):
    """Something for the site's channel. It holds no words, which are written as it is sent, from what is true then.

    It belongs to a purpose, and so goes to whichever webhook has that. It is kept when it is done, so as to go once.
    """

    TEST = "test"  # in place of a purpose

    purpose = models.CharField(max_length=16)
    subject = models.BigIntegerField(help_text="The id of what it is about, such as a fight.")
    part = models.CharField(max_length=40, blank=True, help_text="Which of several about that, such as a round.")
    created_at = models.DateTimeField(default=timezone.now)
    done_at = models.DateTimeField(null=True)

    class Meta:
        constraints = (models.UniqueConstraint(fields=("purpose", "subject", "part"), name="announced_once"),)
        indexes = (models.Index(fields=("id",), condition=models.Q(done_at=None), name="waiting_announcements"),)

    def __str__(self) -> str:
        return f"announcement {self.pk}"

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.fields import LONGEST_NAME
from fights.models import Fight


class Stage(models.TextChoices):
    ASKING = "asking"
    ON = "on"
    UNREACHABLE = "unreachable"
    REFUSED = "refused"
    GONE = "gone"


class Mirror(models.Model):
    """A webhook that a fight's posts go to, and how far they have got."""

    fight = models.OneToOneField(Fight, models.CASCADE, related_name="mirror")
    proposer = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="mirrors")
    address = models.TextField(help_text="A secret.")
    channel = models.CharField(max_length=LONGEST_NAME, help_text="As the proposer described it to the others.")
    is_to_site_channel = models.BooleanField(default=False, help_text="Whether the webhook is the host's.")
    first_number = models.PositiveIntegerField(help_text="The first post that the players agree to send.")
    stage = models.CharField(max_length=16, choices=Stage, default=Stage.ASKING)
    created_at = models.DateTimeField(auto_now_add=True)

    has_opened = models.BooleanField(default=False)
    has_closed = models.BooleanField(default=False)
    next_number = models.PositiveIntegerField()
    untold = models.JSONField(default=list, help_text="The posts that went with a place under the roll still empty.")
    open_proposal = models.PositiveIntegerField(
        null=True, help_text="The post of a proposal that went before it was answered."
    )
    outbox = models.JSONField(default=list, help_text="The messages left of the piece that is being sent.")
    outbox_number = models.PositiveIntegerField(null=True, help_text="The post that they come from, if any.")
    refused = models.PositiveIntegerField(default=0, help_text="How many messages Discord would not take.")
    trouble = models.TextField(blank=True, help_text="Why the next message has not gone, in words for the players.")
    caught_up_with = models.PositiveIntegerField(default=0, help_text="The fight's version when nothing was left.")

    claims = models.PositiveIntegerField(default=0, help_text="Rises when a process takes its turn at sending.")
    attempts = models.PositiveSmallIntegerField(default=0)
    due_at = models.DateTimeField(default=timezone.now)
    rests_until = models.DateTimeField(default=timezone.now, help_text="When Discord will hear from us again.")

    def __str__(self) -> str:
        return f"the mirror of fight {self.fight_id}"

    def get_absolute_url(self) -> str:
        return reverse("mirror", args=[self.fight_id])

    @property
    def is_halted(self) -> bool:
        return self.stage not in (Stage.ASKING, Stage.ON)

    @property
    def first_unsent(self) -> int:
        return self.outbox_number or self.next_number


class Consent(models.Model):
    """It is given to one webhook, and ends with it."""

    mirror = models.ForeignKey(Mirror, models.CASCADE, related_name="consents")
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="mirror_consents")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = (models.UniqueConstraint(fields=("mirror", "player"), name="one_consent_a_player"),)

    def __str__(self) -> str:
        return f"A consent to {self.mirror}"

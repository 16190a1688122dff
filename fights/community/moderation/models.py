from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from characters.models import Portrait
from fights.columns import EventsField
from fights.community.audience.models import ChatLine
from fights.community.profiles.models import Award, Renaming
from fights.community.tournaments.models import Entry, Tournament
from fights.models import EarlierWording, Fight, Post, Remark, Seat
from rulebooks.models import Version

LONGEST_COMMENT = 2000


class Reason(models.TextChoices):
    HARASSMENT = "harassment", "Harassment or hate"
    UNMARKED = "unmarked", "Mature, but not marked so"
    PRIVATE = "private", "Someone’s private details"
    SPAM = "spam", "Spam"
    OTHER = "other", "Something else"


class Outcome(models.TextChoices):
    OPEN = "open", "Open"
    HIDDEN = "hidden", "Hidden"
    DISMISSED = "dismissed", "Dismissed"


class Subject(models.TextChoices):
    POST = "post", "A post"
    TELLING = "telling", "A telling"
    REMARK = "remark", "Table talk"
    CHAT = "chat", "A line of chat"
    FIGHTER = "fighter", "A fighter"
    SETUP = "setup", "A title or scene"
    ICON = "icon", "An icon"
    BIOGRAPHY = "biography", "A biography or art"
    AWARD = "award", "An award"
    RENAMING = "renaming", "A new title"
    RULEBOOK = "rulebook", "A rulebook"


class Kind(models.TextChoices):
    """Of words. The first seven are named after their columns."""

    TITLE = "title", "The title"
    SCENE = "scene", "The scene"
    STAKES = "stakes", "The stakes"
    CONTENT_NOTE = "content_note", "The content note"
    REFEREE_NAME = "referee_name", "The name given for the referee"
    NAME = "name", "The fighter’s name"
    DESCRIPTION = "description", "The fighter’s description"
    PHRASE = "phrase", "Words in a sheet or a move"
    TELLING = "telling", "Told under the roll"
    REMARK = "remark", "Table talk"
    CHAT = "chat", "A line of chat"
    PLAYER_NAME = "player_name", "The player’s name"
    BIOGRAPHY = "biography", "The biography"
    AWARD = "award", "An award"
    PORTRAIT = "portrait", "The portrait"
    ICON = "icon", "The post’s icon"
    ART = "art", "The art"


PICTURES = (Kind.PORTRAIT, Kind.ICON, Kind.ART)  # whose text is a picture's id


class Report(models.Model):
    """It keeps no copy of the prose: a post's history has whatever its writer replaces afterwards."""

    fight = models.ForeignKey(Fight, models.CASCADE, null=True, related_name="reports")
    version = models.ForeignKey(Version, models.CASCADE, null=True, related_name="reports")  # in place of a fight
    tournament = models.ForeignKey(Tournament, models.CASCADE, null=True, related_name="reports")
    subject = models.CharField(max_length=16, choices=Subject, default=Subject.POST)
    post = models.ForeignKey(Post, models.CASCADE, null=True, related_name="reports")
    remark = models.ForeignKey(Remark, models.CASCADE, null=True, related_name="reports")
    line = models.ForeignKey(ChatLine, models.CASCADE, null=True, related_name="reports")
    seat = models.ForeignKey(Seat, models.CASCADE, null=True, related_name="reports")
    entry = models.ForeignKey(Entry, models.CASCADE, null=True, related_name="reports")
    award = models.ForeignKey(Award, models.CASCADE, null=True, related_name="reports")
    renaming = models.ForeignKey(Renaming, models.CASCADE, null=True, related_name="reports")
    writer = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="reports_against")
    reporter = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="reports")
    reason = models.CharField(max_length=16, choices=Reason)
    text = models.TextField(blank=True)
    outcome = models.CharField(max_length=16, choices=Outcome, default=Outcome.OPEN, db_index=True)
    created_at = models.DateTimeField("filed", auto_now_add=True)

    def __str__(self) -> str:
        return f"Report {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("report", args=[self.pk])

    @property
    def place(self) -> Fight | Tournament | None:
        """Where the words stand, unless they are a rulebook's."""
        return self.fight or self.tournament

    @property
    def what_hiding_takes(self) -> str:
        if self.subject == Subject.POST:
            return "the post"
        is_one_thing = self.post_id or self.remark_id or self.line_id or self.award_id or self.renaming_id
        return "it" if is_one_thing else "all of these"


class HiddenPost(models.Model):
    """What was taken out of a post. While it is here, nothing that reads posts can show it."""

    post = models.OneToOneField(Post, models.CASCADE, related_name="hidden")
    text = models.TextField(blank=True)
    telling = models.TextField(blank=True, help_text="Only if an older release hid it with the post.")
    events = EventsField(default=list, help_text="A free roll's, with its label.")
    created_at = models.DateTimeField("hidden", auto_now_add=True)

    def __str__(self) -> str:
        return f"Post {self.post.number} of fight {self.post.fight_id}"


class HiddenEdit(EarlierWording):
    """An `Edit` of a hidden post."""

    hidden = models.ForeignKey(HiddenPost, models.CASCADE, related_name="edits")

    def __str__(self) -> str:
        return f"An edit of {self.hidden}"


class HiddenWords(models.Model):
    """Any other words that were taken down, or a picture. The placeholder or the stand-in is wherever they were."""

    kind = models.CharField(max_length=16, choices=Kind)
    text = models.TextField()
    earlier = models.JSONField(default=list, help_text="A telling's earlier versions, each with when it was replaced.")
    placeholder = models.CharField(max_length=16)
    picture = models.ForeignKey(Portrait, models.CASCADE, null=True, related_name="+")
    stand_in = models.ForeignKey(Portrait, models.CASCADE, null=True, related_name="+")
    writer = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="hidden_words")
    fight = models.ForeignKey(Fight, models.CASCADE, null=True, related_name="hidden_words")
    tournament = models.ForeignKey(Tournament, models.CASCADE, null=True, related_name="hidden_words")
    number = models.PositiveIntegerField(default=0, help_text="Of the post or the remark, if they were typed in one.")
    created_at = models.DateTimeField("hidden", auto_now_add=True)

    class Meta:
        verbose_name = verbose_name_plural = "hidden words"

    def __str__(self) -> str:
        return self.placeholder


class Ban(models.Model):
    """What keeps the player out is `is_active`. This says that it was the host's doing, and why."""

    player = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="ban")
    reason = models.TextField(blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"The ban of {self.player}"


class Decision(models.Model):
    """A line in the staff's log. Its words name no player, so it can outlast their account."""

    maker = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="decisions")
    subject = models.CharField(max_length=200, blank=True)
    text = models.TextField()
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="decisions_about")
    report = models.ForeignKey(Report, models.SET_NULL, null=True, related_name="decisions")
    made_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.text

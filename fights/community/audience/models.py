from django.conf import settings
from django.db import models

from characters.models import Character
from fights.models import LONGEST_KEY, Fight
from fights.prose import LATEST_MARKS

LONGEST_LINE = 500


class Feeling(models.TextChoices):
    APPLAUSE = "applause"
    FIRE = "fire"
    LAUGH = "laugh"
    GASP = "gasp"
    OUCH = "ouch"
    LOVE = "love"

    @property
    def emoji(self) -> str:
        return {"applause": "👏", "fire": "🔥", "laugh": "😂", "gasp": "😮", "ouch": "😬", "love": "💖"}[self]


class Reaction(models.Model):
    """Others see only how many there are."""

    fight = models.ForeignKey(Fight, models.CASCADE, related_name="reactions", db_index=False)
    number = models.PositiveIntegerField(help_text="Of the post.")
    feeling = models.CharField(max_length=16, choices=Feeling)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="reactions", db_index=False)

    class Meta:
        constraints = (models.UniqueConstraint(fields=("fight", "number", "feeling", "player"), name="one_reaction"),)
        indexes = (models.Index(fields=("player", "fight", "number"), name="reactions_of_a_player"),)

    def __str__(self) -> str:
        return f"{self.feeling} for post {self.number}"


class Tally(models.Model):
    """A post's reactions, counted, so that a page costs the same however large its crowd."""

    fight = models.ForeignKey(Fight, models.CASCADE, related_name="tallies", db_index=False)
    number = models.PositiveIntegerField(help_text="Of the post.")
    counts = models.JSONField(help_text="By feeling.")
    version = models.PositiveIntegerField(help_text="The fight's audience version when it last changed.")

    class Meta:
        constraints = (models.UniqueConstraint(fields=("fight", "number"), name="one_tally_a_post"),)
        indexes = (models.Index(fields=("fight", "version"), name="changed_tallies"),)

    def __str__(self) -> str:
        return f"The reactions to post {self.number}"


class Chat(models.Model):
    """A fight has none until more has happened to its chat than new lines."""

    fight = models.OneToOneField(Fight, models.CASCADE, primary_key=True, related_name="chat")
    is_closed = models.BooleanField(default=False)
    redrawn_at = models.PositiveIntegerField(default=0, help_text="The last audience version that altered old lines.")

    def __str__(self) -> str:
        return f"The chat of fight {self.pk}"


class ChatLine(models.Model):
    fight = models.ForeignKey(Fight, models.CASCADE, related_name="chat_lines", db_index=False)
    number = models.PositiveIntegerField(help_text="The audience version that it made, so there are gaps.")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="chat_lines")
    key = models.CharField(max_length=LONGEST_KEY)
    text = models.TextField()
    text_marks = models.PositiveSmallIntegerField(default=LATEST_MARKS)
    is_removed = models.BooleanField(default=False, help_text="It is kept only because it was reported.")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ("number",)
        constraints = (models.UniqueConstraint(fields=("fight", "number"), name="one_chat_line_a_number"),)

    def __str__(self) -> str:
        return f"Chat line {self.number}"

    @property
    def byline(self) -> str:
        return str(self.author)

    @property
    def is_by_a_participant(self) -> bool:
        """Anyone can take a player's name, so their own lines are marked."""
        return self.fight.admits(self.author)


class FightFollow(models.Model):
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="followed_fights")
    fight = models.ForeignKey(Fight, models.CASCADE, related_name="followed_by", db_index=False)
    watch_secret = models.CharField(max_length=32, help_text="It lasts only as long as the link that it was made by.")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = (models.UniqueConstraint(fields=("fight", "player"), name="one_follow_of_a_fight"),)

    def __str__(self) -> str:
        return f"A follow of fight {self.fight_id}"


class CharacterFollow(models.Model):
    """It names one sheet, and covers all of that sheet's persona, even after two are joined."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="followed_characters")
    character = models.ForeignKey(Character, models.CASCADE, related_name="followed_by", db_index=False)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = (models.UniqueConstraint(fields=("character", "player"), name="one_follow_of_a_character"),)

    def __str__(self) -> str:
        return f"A follow of character {self.character_id}"

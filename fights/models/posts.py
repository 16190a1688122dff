from typing import Self
from uuid import UUID

from django.conf import settings
from django.db import models
from django.utils.functional import cached_property

from characters.models import Portrait
from fights.columns import EventsField, StandingField, StateField
from fights.models.fights import Fight
from fights.models.judges import judges_name
from fights.models.seats import Seat
from fights.prose import LATEST_MARKS
from rulesets.status import Standing

LONGEST_POST = 20_000
LONGEST_KEY = 64
BY_MODEL = ", written by a language model"


class PostQuerySet(models.QuerySet["Post"]):
    def with_standing_before(self) -> Self:
        before = Post.objects.filter(fight=models.OuterRef("fight"), number=models.OuterRef("number") - 1)
        return self.annotate(standing_before=models.Subquery(before.order_by().values("standing")))


class Post(models.Model):
    """An entry in the log. Its move, rolls and status never change, and carry their own wording."""

    fight = models.ForeignKey(Fight, models.CASCADE, related_name="posts")
    number = models.PositiveIntegerField()
    change = models.PositiveIntegerField(help_text="The fight's change number when this was made or last edited.")
    seat = models.ForeignKey(
        Seat, models.CASCADE, null=True, related_name="posts", help_text="None for a referee or a ruling."
    )
    judge = models.PositiveSmallIntegerField(null=True, help_text="The number of the judge who made it.")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="posts")
    key = models.CharField(max_length=LONGEST_KEY)
    text = models.TextField(blank=True)
    telling = models.TextField(blank=True, help_text="Prose added later, in the place kept under the roll.")
    # Which version of the marks each was written in.
    text_marks = models.PositiveSmallIntegerField(default=LATEST_MARKS)
    telling_marks = models.PositiveSmallIntegerField(default=LATEST_MARKS)
    # Whether a language model wrote each, for the sparring partner.
    text_by_model = models.BooleanField(default=False)
    telling_by_model = models.BooleanField(default=False)
    teller = models.ForeignKey(Seat, models.CASCADE, null=True, related_name="places")
    icon = models.ForeignKey(Portrait, models.SET_NULL, null=True, related_name="+", db_index=False)

    move = models.JSONField(null=True)
    rolls = models.JSONField(default=list)
    events = EventsField(default=list)
    state = StateField(null=True)
    revision = models.PositiveIntegerField(null=True)
    standing = StandingField(null=True)
    moves = models.PositiveIntegerField(help_text="How many moves the fight had after this post.")
    place_in_reveal = models.PositiveSmallIntegerField(null=True, help_text="Among those sealed with it, from 0.")

    undone_by = models.PositiveIntegerField(null=True, help_text="The number of the post that took this one back.")
    created_at = models.DateTimeField(auto_now_add=True)
    edited_at = models.DateTimeField(null=True)
    is_hidden = models.BooleanField(default=False, help_text="The host has taken its prose down.")
    telling_is_hidden = models.BooleanField(default=False)

    objects = PostQuerySet.as_manager()

    class Meta:
        ordering = ("number",)
        constraints = (
            models.UniqueConstraint(fields=("fight", "number"), name="one_post_a_number"),
            models.UniqueConstraint(fields=("fight", "author", "key"), name="one_post_a_submission"),
        )
        # SQLite passes these over for a query that is ordered by number, and reads the whole fight.
        indexes = (
            models.Index(fields=("fight", "change")),
            models.Index(fields=("fight", "moves")),
            models.Index(fields=("icon",), condition=models.Q(icon__isnull=False), name="posts_with_icons"),
            models.Index(
                fields=("fight", "teller"), condition=models.Q(telling="", teller__isnull=False), name="untold"
            ),
        )

    def __str__(self) -> str:
        return f"Post {self.number}"

    def get_absolute_url(self) -> str:
        if self.is_sealed:
            return f"{self.fight.get_absolute_url()}#latest"
        return f"{self.fight.get_absolute_url()}?post={self.number}#post-{self.number}"

    @property
    def is_sealed(self) -> bool:
        """Then it stands for a `SealedPost`, and is not in the log."""
        return self.number is None

    @cached_property
    def standing_before(self) -> Standing | None:
        """None for the fight's first. Whoever makes posts, or fetches them to show, sets it and saves this query."""
        return (
            Post.objects.filter(fight=self.fight_id, number=self.number - 1).values_list("standing", flat=True).first()
        )

    @property
    def takes_the_stage(self) -> bool:
        """Whether this is a closing post by the seat to whom the result gives the stage."""
        result = self.standing.result if self.standing else None
        return bool(result and self.seat and self.move is None and self.text and result.stage == self.seat.number)

    @property
    def is_about_a_ruling(self) -> bool:
        """Then its words are a player's reasons, and no part of the story."""
        return any(event.kind == "ruling" for event in self.events)

    @property
    def outcome(self) -> str:
        """What became of its move or its proposal, if that is worth saying."""
        if self.undone_by:
            return f"Taken back, in post {self.undone_by}."
        proposal = self.move is None and self.is_about_a_ruling and getattr(self, "proposal", None)
        return proposal.get_outcome_display() if proposal else ""

    @property
    def face_id(self) -> UUID | None:
        return self.icon_id or (self.seat.portrait_id if self.seat else None)

    @property
    def byline(self) -> str:
        if self.judge is not None:
            return judges_name(self.judge)
        return self.seat.name if self.seat else "The referee" if self.move is None else "A ruling"

    @property
    def text_credit(self) -> str:
        """What follows the byline in an export."""
        return BY_MODEL if self.text_by_model else ""

    @property
    def telling_credit(self) -> str:
        return BY_MODEL if self.telling_by_model else ""


class EarlierWording(models.Model):
    part = models.CharField(max_length=16)
    text = models.TextField(blank=True)
    replaced_at = models.DateTimeField()

    class Meta:
        abstract = True
        ordering = ("-pk",)


class Edit(EarlierWording):
    """Prose as it was before an edit. Only the players can read it."""

    post = models.ForeignKey(Post, models.CASCADE, related_name="edits")

    def __str__(self) -> str:
        return f"An edit of {self.post}"

    @property
    def marks(self) -> int:
        return self.post.telling_marks if self.part == "telling" else self.post.text_marks

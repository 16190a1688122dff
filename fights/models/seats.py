from django.conf import settings
from django.db import models

from characters.models import Character, IconCopy, Likeness
from fights.columns import LinesField
from fights.models.choices import Ending

PARTNERS_SEAT = 1  # in a sparring fight
PARTNERS_MARK = " (bot)"  # in its fighter's name, so that it reaches every page, notice and export


class SeatManager(models.Manager["Seat"]):
    def get_queryset(self) -> models.QuerySet["Seat"]:
        return super().get_queryset().select_related("player")  # nearly all that shows a seat names its player


class Seat(Likeness):
    """A place in a fight and, once it is taken, a frozen copy of the character in it."""

    fight = models.ForeignKey("fights.Fight", models.CASCADE, related_name="seats")
    number = models.PositiveSmallIntegerField()
    side = models.PositiveSmallIntegerField()
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="seats")
    character = models.ForeignKey(Character, models.SET_NULL, null=True, related_name="seats")
    invited = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+", help_text="Nobody else may take it."
    )
    asked_roll = models.JSONField(null=True, help_text="The notation, label and post of one that the referee awaits.")
    sheet = models.JSONField(null=True)
    icons = models.JSONField(default=list, help_text="Its character's, kept up to date so that a move need not ask.")
    card = LinesField(default=list)
    warnings = models.JSONField(default=list)
    salt = models.CharField(max_length=64, blank=True, help_text="Blank until the player has joined.")
    owes = models.BooleanField(default=False, help_text="Whether the fight waits on this seat.")
    read_up_to = models.PositiveIntegerField(default=0, help_text="The last post that its player has had in view.")
    agrees_to_listing = models.BooleanField(default=False)
    is_ranked = models.BooleanField(
        default=False, help_text="Whether its player marked the fight so, as they sat down."
    )

    # Taken from the log as each post is made, so that no page has to search it. Zero if there is none.
    last_move = models.PositiveIntegerField(default=0, help_text="The fight's count of moves after this seat's last.")
    last_prose = models.PositiveIntegerField(default=0, help_text="Its last post that was made with words.")
    last_place = models.PositiveIntegerField(default=0, help_text="The last post that kept it a place under the roll.")
    ending = models.CharField(max_length=16, choices=Ending, blank=True)

    objects = SeatManager()

    class Meta:
        ordering = ("number",)
        constraints = (models.UniqueConstraint(fields=("fight", "number"), name="one_fighter_a_seat"),)

    @property
    def is_open(self) -> bool:
        return self.sheet is None

    @property
    def other_faces(self) -> list[IconCopy]:
        """What a post can wear in place of the portrait."""
        return [icon for icon in self.icons if icon["picture"] != str(self.portrait_id)]

    def icon_named(self, typed_id: str) -> IconCopy | None:
        return next((icon for icon in self.other_faces if str(icon["id"]) == typed_id), None)

    @property
    def is_program(self) -> bool:
        return self.fight.is_sparring and self.number == PARTNERS_SEAT

import uuid
from functools import lru_cache
from typing import Any, TypedDict

from django.conf import settings
from django.db import models, transaction
from django.urls import reverse
from django.utils.functional import cached_property

from accounts.fields import LONGEST_NAME
from rulebooks import lookup

LIKENESS = ("name", "description", "colour", "portrait_id")
LONGEST_BIOGRAPHY = 20_000
LONGEST_LABEL = 40
MOST_ICONS = 24


class Colour(models.TextChoices):
    """Each has a light and a dark shade in the style sheet, so that any of them can be read."""

    CRIMSON = "crimson"
    AZURE = "azure"
    MOSS = "moss"
    AMBER = "amber"
    VIOLET = "violet"
    TEAL = "teal"
    ROSE = "rose"
    SLATE = "slate"


class Portrait(models.Model):
    """Any stored picture. Its pixels never change, so a fight keeps the face that it began with."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    webp = models.BinaryField()
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="pictures")
    source = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+", help_text="What it was cut from.")
    crop = models.JSONField(null=True)
    is_hidden = models.BooleanField(default=False, help_text="By the host.")
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return str(self.id)


@lru_cache(maxsize=4096)
def picture_url(picture_id: uuid.UUID | str) -> str:
    return reverse("portrait", args=[picture_id])


class Likeness(models.Model):
    """How a fighter appears, whatever the rules."""

    name = models.CharField(max_length=LONGEST_NAME)
    description = models.TextField(blank=True)
    colour = models.CharField(max_length=16, choices=Colour, default=Colour.CRIMSON)
    portrait = models.ForeignKey(Portrait, models.SET_NULL, null=True, blank=True, related_name="+")

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name

    @property
    def likeness(self) -> dict[str, Any]:
        return {column: getattr(self, column) for column in LIKENESS}


class Persona(models.Model):
    """What a player calls one character: all their sheets, and what they have under any rules.

    No address holds its id. They hold a sheet's, which outlasts the joining of two personas.
    """

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="personas")
    biography = models.TextField(blank=True)
    art = models.ForeignKey(Portrait, models.SET_NULL, null=True, related_name="+")
    updated_at = models.DateTimeField(auto_now=True)

    def __str__(self) -> str:
        return str(self.sheets.first())


class Icon(models.Model):
    """A face that a character can wear for one post."""

    persona = models.ForeignKey(Persona, models.CASCADE, related_name="icons")
    picture = models.ForeignKey(Portrait, models.CASCADE, related_name="+")
    label = models.CharField(max_length=LONGEST_LABEL, blank=True, help_text="Only its owner is shown it.")

    class Meta:
        ordering = ("pk",)

    def __str__(self) -> str:
        return self.label or "An icon"


class IconCopy(TypedDict):
    """An icon as a seat holds it."""

    id: int
    picture: str
    label: str


def copy_icons(persona_id: int) -> list[IconCopy]:
    icons = enumerate(Icon.objects.filter(persona=persona_id), 1)
    return [IconCopy(id=icon.pk, picture=str(icon.picture_id), label=icon.label or f"Icon {n}") for n, icon in icons]


class Character(Likeness):
    """One sheet of a persona. It has a copy of their likeness, so that it is all that a fight needs."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="characters")
    persona = models.ForeignKey(Persona, models.CASCADE, related_name="sheets")
    ruleset = models.CharField(max_length=40, db_index=True)
    sheet = models.JSONField()
    built_for = models.JSONField(default=dict, help_text="The house rules under which the sheet was checked.")
    retired = models.BooleanField(default=False)
    updated_at = models.DateTimeField(auto_now=True)

    class Meta:
        ordering = ("-updated_at",)

    @transaction.atomic
    def save(self, *args: Any, **how: Any) -> None:
        """A sheet with no persona is a new character's. Saving any other whole gives its likeness to the rest."""
        if not self.persona_id:
            self.persona = Persona.objects.create(owner=self.owner)
        elif "update_fields" not in how:
            Character.objects.filter(persona=self.persona_id).update(**self.likeness)
        super().save(*args, **how)

    def become_a_sheet_of(self, other: "Character") -> None:
        self.persona_id = other.persona_id
        for column, value in other.likeness.items():
            setattr(self, column, value)

    @cached_property
    def ruleset_name(self) -> str:
        return lookup.names_of([self.ruleset])[self.ruleset]

"""Changing a character's icons. Posts keep the ones that they were made with."""

from django.db import transaction

from characters.models import MOST_ICONS, Icon, Persona, Portrait, copy_icons
from fights.core.changes import Refused
from fights.models import Seat


def check_room(persona: Persona, more: int) -> None:
    if persona.icons.count() + more > MOST_ICONS:
        raise Refused(f"That would be more than the {MOST_ICONS} icons that a character can have.")


@transaction.atomic
def add_icon(persona: Persona, picture: Portrait, label: str = "") -> None:
    Persona.objects.select_for_update().get(pk=persona.pk).save(update_fields=["updated_at"])
    check_room(persona, 1)
    Icon.objects.create(persona=persona, picture=picture, label=label)
    copy_to_seats(persona.pk)


@transaction.atomic
def change_face(persona: Persona, old: Portrait, new: Portrait, label: str) -> None:
    """As their portrait, as an icon, or as both."""
    persona.sheets.filter(portrait=old).update(portrait=new)
    persona.icons.filter(picture=old).update(picture=new, label=label)
    copy_to_seats(persona.pk)


@transaction.atomic
def remove_face(persona: Persona, picture: Portrait) -> None:
    persona.sheets.filter(portrait=picture).update(portrait=None)
    persona.icons.filter(picture=picture).delete()
    copy_to_seats(persona.pk)


def copy_to_seats(persona_id: int) -> None:
    """Whatever alters a persona's icons or sheets must call this."""
    Seat.objects.filter(character__persona=persona_id).update(icons=copy_icons(persona_id))

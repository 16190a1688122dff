"""Making two characters one, and one two. Sheets keep their ids, and fights and awards stay with their sheets."""

from django.db import transaction

from characters.models import LONGEST_BIOGRAPHY, MOST_ICONS, Character, Persona, Portrait
from fights.community.profiles.faces import check_room, copy_to_seats
from fights.core.changes import Refused
from runtime.merging import hand_over


@transaction.atomic
def join(*, kept: Character, other: Character) -> None:
    """The character of `kept` takes all that the other has, and keeps its own likeness. They must have one owner."""
    personas = Persona.objects.select_for_update().order_by("pk").in_bulk([kept.persona_id, other.persona_id])
    if len(personas) < 2:  # as after a second tap
        return
    ours, theirs = personas[kept.persona_id], personas[other.persona_id]
    description = other.description if other.description != kept.description else ""
    ours.biography = "\n\n".join(dict.fromkeys(filter(None, (ours.biography, description, theirs.biography))))
    if len(ours.biography) > LONGEST_BIOGRAPHY:
        raise Refused(f"Together their biographies are over {LONGEST_BIOGRAPHY:,} characters. Shorten one first.")
    check_room(ours, theirs.icons.count())
    ours.art_id = ours.art_id or theirs.art_id
    ours.save()
    _move_all(theirs, ours)
    theirs.delete()
    ours.sheets.update(**kept.likeness)
    if other.portrait_id and other.portrait_id != kept.portrait_id and ours.icons.count() < MOST_ICONS:
        ours.icons.get_or_create(picture_id=other.portrait_id)
        Portrait.objects.filter(pk=other.portrait_id).update(owner=ours.owner)  # an older one has none
    copy_to_seats(ours.pk)


@transaction.atomic
def separate(sheet: Character) -> None:
    """It becomes a character of its own, with the same likeness."""
    if sheet.persona.sheets.count() > 1:
        sheet.persona = Persona.objects.create(owner=sheet.owner)
        sheet.save(update_fields=["persona"])
        copy_to_seats(sheet.persona_id)


def _move_all(old: Persona, new: Persona) -> None:
    """Every row that points at a persona, in any app."""
    for relation in Persona._meta.related_objects:
        rows = relation.field.model._default_manager.filter(**{relation.field.name: old})
        hand_over(rows, relation.field.name, new)

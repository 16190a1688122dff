"""Making two characters one, and one two. Sheets keep their ids, and fights and awards stay with their sheets."""

from contextlib import suppress

from django.db import IntegrityError, transaction

from characters.models import LONGEST_BIOGRAPHY, Character, Persona
from fights.core.changes import Refused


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
    ours.save()
    _move_all(theirs, ours)
    theirs.delete()
    ours.sheets.update(**kept.likeness)


@transaction.atomic
def separate(sheet: Character) -> None:
    """It becomes a character of its own, with the same likeness."""
    if sheet.persona.sheets.count() > 1:
        sheet.persona = Persona.objects.create(owner=sheet.owner)
        sheet.save(update_fields=["persona"])


def _move_all(old: Persona, new: Persona) -> None:
    """Every row that points at a persona, in any app."""
    for relation in Persona._meta.related_objects:
        rows = relation.field.model._default_manager.filter(**{relation.field.name: old})
        for pk in list(rows.values_list("pk", flat=True)):
            with suppress(IntegrityError), transaction.atomic():  # where only one is allowed, the kept one's stands
                rows.filter(pk=pk).update(**{relation.field.name: new})

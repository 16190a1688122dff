"""Each fighter becomes a character with one sheet."""

from typing import Any

from django.core.management.color import no_style
from django.db import migrations
from django.db.models import F


def fill_in(apps: Any, editor: Any) -> None:
    character, persona = (apps.get_model("characters", name) for name in ("Character", "Persona"))
    editor.execute(
        "INSERT INTO characters_persona (id, owner_id, biography, updated_at) "
        "SELECT id, owner_id, '', updated_at FROM characters_character"
    )
    character.objects.update(persona=F("pk"))
    for statement in editor.connection.ops.sequence_reset_sql(no_style(), [persona]):
        editor.execute(statement)


class Migration(migrations.Migration):
    dependencies = [("characters", "0003_personas")]

    operations = [migrations.RunPython(fill_in)]

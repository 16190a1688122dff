"""Operations that the migrations share."""

from typing import Any

from django.db import migrations
from django.db.migrations.state import ProjectState


class AddColumn(migrations.AddField):
    """For a plain field with a default. On SQLite, `AddField` would copy the whole table, and posts run to gigabytes."""

    def database_forwards(self, app: str, editor: Any, from_state: ProjectState, to_state: ProjectState) -> None:
        if editor.connection.vendor != "sqlite":
            super().database_forwards(app, editor, from_state, to_state)
            return
        model = to_state.apps.get_model(app, self.model_name)
        field = model._meta.get_field(self.name)
        definition, _ = editor.column_sql(model, field, include_default=True)
        table, column = editor.quote_name(model._meta.db_table), editor.quote_name(field.column)
        editor.execute(f"ALTER TABLE {table} ADD COLUMN {column} {definition}", None)

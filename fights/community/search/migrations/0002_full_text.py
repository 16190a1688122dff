"""Makes the full-text indexes. The fights that exist only join the backlog, so that a large site starts at once."""

from typing import Any

from django.db import migrations

KEYS = {"search_indexedfight": "fight_id", "search_indexedpost": "post_id"}

ADD = "INSERT INTO {table}_text (rowid, terms) VALUES (new.{key}, new.terms);"
REMOVE = "INSERT INTO {table}_text ({table}_text, rowid, terms) VALUES ('delete', old.{key}, old.terms);"
STATEMENTS = {
    "sqlite": [
        "DROP TABLE IF EXISTS {table}_text",  # a restore drops only the tables of models
        "CREATE VIRTUAL TABLE {table}_text USING fts5"
        "(terms, content='', detail=none, columnsize=0, tokenize=\"ascii tokenchars '_:'\")",
        f"CREATE TRIGGER {{table}}_added AFTER INSERT ON {{table}} BEGIN {ADD} END",
        f"CREATE TRIGGER {{table}}_removed AFTER DELETE ON {{table}} BEGIN {REMOVE} END",
        f"CREATE TRIGGER {{table}}_changed AFTER UPDATE ON {{table}} WHEN old.terms != new.terms BEGIN {REMOVE} {ADD} END",
    ],
    "postgresql": ["CREATE INDEX {table}_text ON {table} USING gin (array_to_tsvector(string_to_array(terms, ' ')))"],
}
BACKLOG = """
    INSERT INTO search_indexedfight (fight_id, terms, readers, version, change, is_behind)
    SELECT id, '', '', 0, 0, TRUE FROM fights_fight ORDER BY id
"""


def make_indexes(apps: Any, editor: Any) -> None:
    for table, key in KEYS.items():
        for statement in STATEMENTS[editor.connection.vendor]:
            editor.execute(statement.format(table=table, key=key), None)
    editor.execute(BACKLOG, None)


class Migration(migrations.Migration):
    dependencies = [("search", "0001_initial")]
    operations = [migrations.RunPython(make_indexes, migrations.RunPython.noop)]

"""Asking the database's full-text index. A term has only letters, digits, `_` and `:`, so quotes are enough for it."""

from django.db import connection
from django.db.models import Model

RECENT = 1_000


def candidates(model: type[Model], terms: list[str], readers: list[str], *, before: int, most: int) -> list[int]:
    """The ids of the newest rows that have all of the `terms`, and any of the `readers`."""
    table, key = model._meta.db_table, str(model._meta.pk.column)
    if connection.vendor == "sqlite":
        wanted = " AND ".join([*_quoted(terms, '"'), "({})".format(" OR ".join(_quoted(readers, '"')))])
        statement = f"SELECT rowid FROM {table}_text(%s) WHERE rowid < %s ORDER BY rowid DESC LIMIT %s"
        return _ids(statement, wanted, before, most)

    # PostgreSQL's index gives all its matches, in no order. Common terms are sooner found among the newest rows.
    newest = f"SELECT {key}, terms FROM {table} WHERE {key} < %s ORDER BY {key} DESC LIMIT {RECENT}"
    has_them = "string_to_array(terms, ' ') @> %s::text[] AND string_to_array(terms, ' ') && %s::text[]"
    statement = f"SELECT {key} FROM ({newest}) newest WHERE {has_them} ORDER BY {key} DESC LIMIT %s"
    if len(found := _ids(statement, before, terms, readers, most)) == most:
        return found
    wanted = " & ".join([*_quoted(terms, "'"), "({})".format(" | ".join(_quoted(readers, "'")))])
    matches = f"SELECT {key} FROM {table} WHERE array_to_tsvector(string_to_array(terms, ' ')) @@ %s::tsquery"
    statement = f"WITH found AS MATERIALIZED ({matches}) SELECT * FROM found WHERE {key} < %s ORDER BY 1 DESC LIMIT %s"
    return _ids(statement, wanted, before, most)


def _quoted(terms: list[str], quote: str) -> list[str]:
    return [f"{quote}{term}{quote}" for term in terms]


def _ids(statement: str, *values: int | str | list[str]) -> list[int]:
    with connection.cursor() as cursor:
        cursor.execute(statement, values)
        return [row[0] for row in cursor.fetchall()]

"""Plain SQL for the few lookups that nearly every request makes. The ORM spends longer writing one than running it."""

from typing import TypeVar

from django.db import connection
from django.db.models import Model

M = TypeVar("M", bound=Model)


def rows(model: type[M], condition: str, *values: object) -> list[M]:
    """`condition` is ours, with `%s` for each of the values."""
    return list(model._base_manager.raw(f"SELECT * FROM {model._meta.db_table} WHERE {condition}", values))


def has_rows(model: type[Model], condition: str, *values: object) -> bool:
    """For a background job to learn that it has nothing to do."""
    with connection.cursor() as cursor:
        stored = [connection.ops.adapt_unknown_value(value) for value in values]
        cursor.execute(f"SELECT 1 FROM {model._meta.db_table} WHERE {condition} LIMIT 1", stored)
        return cursor.fetchone() is not None

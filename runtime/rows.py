"""Plain SQL for the few statements that nearly every request makes. The ORM spends longer writing one than running it.

Each `condition` is ours, with `%s` for each of the values.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import product
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import BigIntegerField, Model

M = TypeVar("M", bound=Model)


def is_an_id(number: int) -> bool:
    """A number in an address can be too large for the database to take."""
    return number <= BigIntegerField.MAX_BIGINT


def rows(model: type[M], condition: str, *values: object) -> list[M]:
    select, names, compiler, converters = _reader(model)
    found = compiler.apply_converters(_run(f"{select} WHERE {condition}", values), converters)
    return [model.from_db(DEFAULT_DB_ALIAS, names, row) for row in found]


def has_rows(model: type[Model], condition: str, *values: object) -> bool:
    return bool(_run(f"SELECT 1 FROM {model._meta.db_table} WHERE {condition} LIMIT 1", values))


def count_rows(model: type[Model], condition: str, *values: object) -> int:
    return int(_run(f"SELECT COUNT(*) FROM {model._meta.db_table} WHERE {condition}", values)[0][0])


def update_rows(model: type[Model], changes: Mapping[str, object], condition: str, *values: Any) -> int:
    """Returns how many rows matched."""
    connection = connections[DEFAULT_DB_ALIAS]
    fields: list[Any] = [model._meta.get_field(name) for name in changes]
    assignments = ", ".join(f'"{field.column}" = %s' for field in fields)
    stored = [field.get_db_prep_save(changes[field.name], connection) for field in fields]
    with connection.cursor() as cursor:
        cursor.execute(f"UPDATE {model._meta.db_table} SET {assignments} WHERE {condition}", [*stored, *values])
        return int(cursor.rowcount)


def save_rows(objects: Sequence[Model], names: Iterable[str]) -> None:
    """As `bulk_update` does, for a few objects of one model."""
    connection, meta = connections[DEFAULT_DB_ALIAS], objects[0]._meta
    fields: list[Any] = [meta.get_field(name) for name in names]
    cases, ids = " WHEN %s THEN %s" * len(objects), ", ".join(["%s"] * len(objects))
    # The ELSE is never reached. It tells PostgreSQL the type of the values.
    assignments = ", ".join(f'"{field.column}" = CASE id{cases} ELSE "{field.column}" END' for field in fields)
    values = []
    for field, each in product(fields, objects):
        values += [each.pk, field.get_db_prep_save(getattr(each, field.attname), connection)]
    values += [each.pk for each in objects]
    with connection.cursor() as cursor:
        cursor.execute(f"UPDATE {meta.db_table} SET {assignments} WHERE id IN ({ids})", values)


def _run(statement: str, values: Sequence[object]) -> list[Any]:
    connection = connections[DEFAULT_DB_ALIAS]
    with connection.cursor() as cursor:
        cursor.execute(statement, [connection.ops.adapt_unknown_value(value) for value in values])
        return list(cursor.fetchall())


@cache
def _reader(model: type[Model]) -> tuple[str, list[str], Any, Any]:
    """The ORM's own way to select a whole row and to convert its columns, worked out once."""
    fields = model._meta.concrete_fields
    compiler = model._base_manager.order_by().query.get_compiler(DEFAULT_DB_ALIAS)
    converters = compiler.get_converters([field.get_col(model._meta.db_table) for field in fields])
    return compiler.as_sql()[0], [field.attname for field in fields], compiler, converters

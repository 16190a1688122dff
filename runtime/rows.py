"""Plain SQL for the few lookups that nearly every request makes. The ORM spends longer writing one than running it."""

from typing import TypeVar

from django.db.models import Model

M = TypeVar("M", bound=Model)


def rows(model: type[M], condition: str, *values: object) -> list[M]:
    """`condition` is ours, with `%s` for each of the values."""
    return list(model._base_manager.raw(f"SELECT * FROM {model._meta.db_table} WHERE {condition}", values))

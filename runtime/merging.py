from contextlib import suppress
from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import Model, QuerySet


def hand_over(rows: QuerySet[Any], column: str, owner: Model) -> None:
    """Points each row at its new `owner`. Where only one is allowed, the owner's own stands, and the other is left."""
    for pk in list(rows.values_list("pk", flat=True)):
        with suppress(IntegrityError), transaction.atomic():
            rows.filter(pk=pk).update(**{column: owner})

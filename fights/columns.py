"""JSON columns that read back just as the referee wrote them."""

import json
from functools import cache
from typing import Any, ClassVar

import msgspec
from django.db import models

from rulesets.events import Event
from rulesets.forms.summary import Line
from rulesets.status import Standing


class StateField(models.JSONField):
    """Kept as text. PostgreSQL's jsonb would sort the keys, and rules may go through them in order."""

    def db_type(self, connection: Any) -> str:
        return "text"

    def get_db_prep_value(self, value: Any, connection: Any, prepared: bool = False) -> Any:
        return json.dumps(value)


@cache
def _decoder(shape: Any) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(shape | None)


class ShapedField(models.JSONField):
    shape: ClassVar[Any]

    def to_python(self, value: Any) -> Any:
        return None if value is None else msgspec.convert(self._plain(value), self.shape, str_keys=True)

    def from_db_value(self, value: Any, expression: Any, connection: Any) -> Any:
        return None if value is None else _decoder(self.shape).decode(value)

    def get_prep_value(self, value: Any) -> Any:
        return super().get_prep_value(self._plain(value))

    def value_to_string(self, obj: models.Model) -> Any:
        return self._plain(self.value_from_object(obj))

    @staticmethod
    def _plain(value: Any) -> Any:
        return msgspec.to_builtins(value, str_keys=True)


class StandingField(ShapedField):
    shape = Standing


class EventsField(ShapedField):
    shape = list[Event]


class LinesField(ShapedField):
    shape = list[Line]

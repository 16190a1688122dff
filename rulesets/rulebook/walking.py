"""Every part and formula of a book, each with its place."""

from collections.abc import Iterator
from dataclasses import fields
from functools import cache
from typing import Any, TypeVar

from rulesets.rulebook.fields import Part
from rulesets.rulebook.flaws import Place
from rulesets.rulebook.formula import Formula, Saying

T = TypeVar("T")


def walk(value: Any, place: Place = ()) -> Iterator[tuple[Place, Part | Formula]]:
    if isinstance(value, Formula):
        yield place, value
    elif isinstance(value, Part):
        yield place, value
        kind: type = type(value)
        for name in _written(kind):
            if inner := getattr(value, name):
                yield from walk(inner, (*place, name.removesuffix("_")))
    elif isinstance(value, Saying):
        yield from ((place, piece) for piece in value.pieces if isinstance(piece, Formula))
    elif isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from walk(inner, (*place, key))


def every(kind: type[T], value: Any) -> list[T]:
    return [found for _, found in walk(value) if isinstance(found, kind)]


@cache
def _written(kind: type) -> list[str]:
    return [each.name for each in fields(kind) if each.init]

"""A place in a draft, and what every shape of value can do."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, ClassVar

from fights.workshop.editor.words import Words

Value = Any  # as TOML gives it, or None where the file has nothing
Data = dict[str, Any]  # a whole file


def _as_stored(text: str) -> str:
    """As a rulebook's text is when it is read, so that what is written reads back the same."""
    return unicodedata.normalize("NFC", text.replace("\r\n", "\n").replace("\N{NO-BREAK SPACE}", " ")).strip()


@dataclass
class Posted:
    """A form's inputs, as a tree of the dotted parts of their names."""

    texts: list[str] = field(default_factory=list)
    inner: dict[str, "Posted"] = field(default_factory=lambda: defaultdict(Posted))

    @classmethod
    def of(cls, inputs: Iterable[tuple[str, list[str]]]) -> "Posted":
        root = cls()
        for name, texts in inputs:
            branch = root
            for part in name.split(".", 100):
                branch = branch.inner[part]
            branch.texts = [_as_stored(text) for text in texts]
        return root


@dataclass(kw_only=True)
class Shape:
    words: Words
    default: Value = None
    is_required: bool = False

    blank: ClassVar[Value] = ""  # what stands in the file while it waits to be filled in

    def fits(self, value: Value) -> bool:
        """Whether a form can show it. What does not fit is left alone."""
        raise NotImplementedError

    def read(self, spot: "Spot", posted: Posted) -> Value:
        """The very same object if the form left it as it was, and None if it is now blank."""
        raise NotImplementedError


@dataclass(kw_only=True)
class Holder(Shape):
    """Its parts are spots of their own."""

    def opened(self, value: Value) -> dict[str, Value]:
        """Its parts, with any short form spelt out."""
        raise NotImplementedError

    def closed(self, spot: "Spot", parts: dict[str, Value]) -> Value:
        """The reverse of `opened`. A part is None if it is blank."""
        raise NotImplementedError

    def shapes_in(self, spot: "Spot") -> dict[str, Shape]:
        raise NotImplementedError

    def read(self, spot: "Spot", posted: Posted) -> Value:
        children = [spot.child(key) for key in posted.inner if key in spot.shapes]
        new = {child.key: child.read(posted.inner[child.key]) for child in children}
        changes = {child.key: new[child.key] for child in children if new[child.key] is not child.value}
        return self.closed(spot, spot.parts | changes) if changes else spot.value


@dataclass
class Spot:
    shape: Shape
    value: Value
    key: str = ""
    parent: "Spot | None" = None

    @property
    def words(self) -> Words:
        return self.shape.words

    @cached_property
    def name(self) -> str:
        """Such as `actions.attack.steps.0.dice`."""
        return f"{self.parent.name}.{self.key}".removeprefix(".") if self.parent else ""

    @property
    def data(self) -> Data:
        whole: Data = self.parent.data if self.parent else self.value
        return whole

    @cached_property
    def fits(self) -> bool:
        return self.value is None or self.shape.fits(self.value)

    @cached_property
    def parts(self) -> dict[str, Value]:
        return self.shape.opened(self.value) if isinstance(self.shape, Holder) and self.fits else {}

    @cached_property
    def shapes(self) -> dict[str, Shape]:
        """Of the parts that it can have."""
        return self.shape.shapes_in(self) if isinstance(self.shape, Holder) and self.fits else {}

    def child(self, key: str) -> "Spot":
        return Spot(self.shapes[key], self.parts.get(key), key, self)

    def children(self) -> list["Spot"]:
        return [self.child(key) for key in self.parts if key in self.shapes]

    def find(self, name: str) -> "Spot":
        """Raises `KeyError`."""
        spot = self
        for key in name.split(".") if name else ():
            spot = spot.child(key)
        return spot

    def upwards(self) -> Iterator["Spot"]:
        yield self
        yield from self.parent.upwards() if self.parent else ()

    def read(self, posted: Posted) -> Value:
        return self.shape.read(self, posted) if self.fits else self.value

    def with_parts(self, parts: dict[str, Value]) -> Data:
        """The whole file, with these parts here."""
        assert isinstance(self.shape, Holder)
        return self.with_value(self.shape.closed(self, parts))

    def with_value(self, value: Value) -> Data:
        return self.parent.with_parts(self.parent.parts | {self.key: value}) if self.parent else value or {}

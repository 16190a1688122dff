"""The shapes that take several inputs."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from fights.core.changes import Refused
from fights.workshop.editor.leaves import Number, Text, as_list, is_plain
from fights.workshop.editor.spots import Holder, Posted, Shape, Spot, Value
from rulesets.errors import quoted
from rulesets.rulebook.fields import as_reasons, with_dotted_keys
from rulesets.rulebook.loading.names import OWNERS

SPARE = 4  # blank rows under a grid


@dataclass(kw_only=True)
class Record(Holder):
    """A table whose keys are the format's."""

    keys_at: Callable[[Spot], dict[str, Shape]]
    part: type = object  # of the schema
    short_for: str = ""
    others_go_in: str = ""
    own_keys: tuple[str, ...] = ()  # beside `others_go_in`
    is_optional: bool = False  # it means something even while it is empty

    blank = {}

    def fits(self, value: Value) -> bool:
        return isinstance(value, dict) or bool(self.short_for)

    def opened(self, value: Value) -> dict[str, Value]:
        if not isinstance(value, dict):
            return {} if value is None else {self.short_for: value}
        others = {key: each for key, each in value.items() if self.others_go_in and key not in self.own_keys}
        own = {key: each for key, each in value.items() if key not in others}
        return own | ({self.others_go_in: others} if others else {})

    def closed(self, spot: Spot, parts: dict[str, Value]) -> Value:
        blanks = {key: shape.blank for key, shape in spot.shapes.items() if shape.is_required}
        table = {key: blanks[key] if v is None else v for key, v in parts.items() if v is not None or key in blanks}
        if self.others_go_in:
            others = table.pop(self.others_go_in, {})
            for key in others.keys() & self.own_keys:
                raise Refused(f"An entry has its own use for {quoted(key)}. Choose another name.")
            return others | table
        is_short = list(table) == [self.short_for] and not isinstance(spot.value, dict)
        return table[self.short_for] if is_short and is_plain(table[self.short_for]) else table or None

    def shapes_in(self, spot: Spot) -> dict[str, Shape]:
        return self.keys_at(spot)


@dataclass(kw_only=True)
class Named(Holder):
    """A table whose keys are the author's. Each of its parts has a page."""

    item: Shape
    is_for_formulas: bool

    blank = {}

    def fits(self, value: Value) -> bool:
        return isinstance(value, dict) and all(key.isprintable() and re.fullmatch(r"[^.,]+", key) for key in value)

    def opened(self, value: Value) -> dict[str, Value]:
        return value or {}

    def closed(self, spot: Spot, parts: dict[str, Value]) -> Value:
        return {key: {} if each is None else each for key, each in parts.items()} or None

    def shapes_in(self, spot: Spot) -> dict[str, Shape]:
        return dict.fromkeys(spot.parts, self.item)


@dataclass(kw_only=True)
class Items(Holder):
    """A list of records, keyed by their places. A form may offer spare ones, beyond its end."""

    item: Record
    may_be_pairs: bool = False  # each key and value of one table stand for a record
    may_be_single: bool = False

    blank = []

    def fits(self, value: Value) -> bool:
        return isinstance(value, list) or self.may_be_single

    def opened(self, value: Value) -> dict[str, Value]:
        if self.may_be_pairs and isinstance(value, dict):
            value = as_reasons(value)
        return {str(index): each for index, each in enumerate(as_list(value))}

    def closed(self, spot: Spot, parts: dict[str, Value]) -> Value:
        items: list[Value] = [{} if each is None else each for each in parts.values()]
        stays_single = len(items) == 1 and isinstance(spot.value, dict) and not self.may_be_pairs
        return items[0] if stays_single else items or None

    def shapes_in(self, spot: Spot) -> dict[str, Shape]:
        return {str(index): self.item for index in range(len(spot.parts) + SPARE)}


@dataclass(kw_only=True)
class Boxes(Shape):
    """A list with an input for each."""

    item: Text

    blank = []

    def fits(self, value: Value) -> bool:
        return all(map(is_plain, as_list(value)))

    def read(self, spot: Spot, posted: Posted) -> Value:
        texts = [text for text in posted.texts if text]
        if texts == [self.item.shown(each) for each in as_list(spot.value)]:
            return spot.value
        return [self.item.parsed(text) for text in texts] or None


class Picks(Shape):
    blank = []

    def fits(self, value: Value) -> bool:
        return all(isinstance(each, str) for each in as_list(value))

    def read(self, spot: Spot, posted: Posted) -> Value:
        held, ticked = as_list(spot.value), [text for text in posted.texts if text]
        if set(held) == set(ticked):
            return spot.value
        return [each for each in dict.fromkeys([*held, *ticked]) if each in ticked] or None


@dataclass(kw_only=True)
class Pairs(Shape):
    """A small table of amounts. Its keys are posted as `chosen` if they come from a menu, or else as `typed`."""

    item: Text
    has_owners: bool = False  # as in `target.hp`, which TOML reads as a table in a table

    blank = {}

    def fits(self, value: Value) -> bool:
        return isinstance(value, dict) and all(map(self.item.fits, self.pairs(value).values()))

    def pairs(self, value: Value) -> dict[str, Value]:
        return dict(with_dotted_keys(value or {}) if self.has_owners else value or {})

    def read(self, spot: Spot, posted: Posted) -> Value:
        old, typed = self.pairs(spot.value), posted.inner["typed"].texts
        new: dict[str, Value] = {}
        for key, text in zip(typed or posted.inner["chosen"].texts, posted.inner["value"].texts, strict=False):
            if text or (key and typed):
                _check_once(key, new)
                new[key] = self.item.retyped(old.get(key), text) if text else ""
        return spot.value if new == old else self._nested(new) or None

    def _nested(self, flat: dict[str, Value]) -> dict[str, Value]:
        nested: dict[str, Value] = {}
        for key, amount in flat.items():
            owner, _, name = key.partition(".")
            if self.has_owners and name and owner in OWNERS and owner not in flat:
                nested.setdefault(owner, {})[name] = amount
            else:
                nested[key] = amount
        return nested if list(self.pairs(nested)) == list(flat) else flat  # `let` is worked out in order


@dataclass(kw_only=True)
class Chart(Shape):
    """Of one value it is pairs, and of two it is a grid."""

    blank = {}

    @property
    def single(self) -> Pairs:
        return Pairs(words=self.words, item=Number(words=self.words))

    def is_grid(self, value: Value) -> bool:
        return any(isinstance(row, dict) for row in value.values())

    def fits(self, value: Value) -> bool:
        return self.single.fits(value) or (isinstance(value, dict) and all(map(self.single.fits, value.values())))

    def read(self, spot: Spot, posted: Posted) -> Value:
        if not self.is_grid(spot.value):
            return self.single.read(spot, posted)
        columns, cells = posted.inner["column"].texts, iter(posted.inner["cell"].texts)
        grid: dict[str, Value] = {}
        for row in posted.inner["row"].texts:
            old, new = spot.value.get(row, {}), dict[str, Value]()
            for column in columns:
                if text := next(cells, ""):
                    _check_once(column, new)
                    new[column] = self.single.item.retyped(old.get(column), text)
            if row or new:
                _check_once(row, grid)
                grid[row] = old if new == old else new
        for column in filter(None, columns):  # one with no cell yet would be forgotten
            if not any(column in row for row in grid.values()):
                first = next(iter(grid), "")
                grid[first] = grid.get(first, {}) | {column: 0}
        grid = grid or {"": {}}
        return spot.value if list(grid.items()) == list(spot.value.items()) else grid


def _check_once(key: str, table: dict[str, Value]) -> None:
    if key in table:
        raise Refused(f"{quoted(key)} is there twice. Change one of them." if key else "Give each one a name.")

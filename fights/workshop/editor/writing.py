"""Changing a rulebook's text to hold other data, with the author's comments and layout left as they are."""

import json
import re
from contextlib import suppress
from typing import Any

import tomlkit
from tomlkit.container import OutOfOrderTableProxy
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT, Array, Table

from fights.workshop.editor.from_schema import root
from fights.workshop.editor.shapes import Record
from fights.workshop.editor.spots import Data, Holder, Spot, Value
from rulesets.rulebook import Flaw
from rulesets.rulebook.loading.locating import TOKEN
from rulesets.rulebook.loading.names import OWNERS
from rulesets.rulebook.loading.reading import normalised, read_toml

WITH_HEADINGS = ("actions", "responses", "rules", "lists", "charts")  # for each thing in them


def parsed(text: str) -> Data:
    """Raises `Flaw`."""
    return read_toml(normalised(text))


def written(data: Data) -> str:
    """A file, laid out afresh."""
    return "\n".join(_lines(data, ())).lstrip() + "\n"


def rewritten(text: str, data: Data) -> str:
    """Raises `Flaw` if the result would be too large to read."""
    old, wanted = parsed(text), _in_order(root(data))
    if _in_order(root(old)) == wanted:
        return text
    # tomlkit cannot make every change to every layout, so each result is read back.
    for may_reorder in (False, True):
        with suppress(TOMLKitError, LookupError, ValueError, Flaw):
            document = tomlkit.parse(text)
            _Patch(may_reorder).table(document, old, data, ())
            if _in_order(root(parsed(result := document.as_string()))) == wanted:
                return result
    comments = [f"{token}\n" for token in TOKEN.findall(text) if token.startswith("#")]
    parsed(result := "".join([*comments, "\n" * bool(comments), written(data)]))
    return result


def _in_order(spot: Spot) -> object:
    """To compare. The order of the author's own keys matters, and that of the format's does not."""
    if not (isinstance(spot.shape, Holder) and spot.fits):
        return repr(spot.value)
    parts = {key: _in_order(spot.child(key)) if key in spot.shapes else repr(v) for key, v in spot.parts.items()}
    return parts if isinstance(spot.shape, Record) else list(parts.items())


class _Patch:
    def __init__(self, may_reorder: bool) -> None:
        self.may_reorder = may_reorder

    def table(self, table: Any, old: Data, new: Data, place: tuple[str, ...]) -> None:
        gone, added = list(old.keys() - new.keys()), list(new.keys() - old.keys())
        if place and len(gone) == len(added) == 1:  # a rename, which keeps the item for its comments
            moved = table.item(gone[0]) if isinstance(table, Table) else table[gone[0]]
            table[added[0]], old = moved, old | {added[0]: old[gone[0]]}
        for key in gone:
            del table[key]
        for key, value in new.items():
            if key not in old:
                table[key] = _new_item(table, (*place, key), value)
            elif repr(old[key]) != repr(value) and not self._within(table[key], old[key], value, (*place, key)):
                if isinstance(table[key], Table | AoT | OutOfOrderTableProxy):
                    del table[key]
                table[key] = tomlkit.value(_inline(value))
        if self.may_reorder and place and list(table) != list(new):
            items = {key: table.item(key) if isinstance(table, Table) else table[key] for key in new}
            for key, item in items.items():
                del table[key]
                table[key] = item

    def _within(self, item: Any, old: Value, new: Value, place: tuple[str, ...]) -> bool:
        """Whether the change could be made inside the item. What is written on one line holds no comment."""
        if isinstance(item, Table | OutOfOrderTableProxy) and isinstance(new, dict) and new:
            self.table(item, old, new, place)
        elif isinstance(item, AoT) and isinstance(new, list) and new and all(isinstance(v, dict) for v in new):
            del item[len(new) :]
            for index, value in enumerate(new):
                if index == len(item):
                    item.append(tomlkit.table())
                self.table(item[index], old[index] if old[index:] else {}, value, (*place, str(index)))
        elif isinstance(item, Array) and isinstance(new, list) and new and "#" in item.as_string():
            self._array(item, old, new)
        else:
            return False
        return True

    def _array(self, array: Array, old: list[Value], new: list[Value]) -> None:
        start = next((at for at, pair in enumerate(zip(old, new, strict=False)) if pair[0] != pair[1]), None)
        start, held = min(len(old), len(new)) if start is None else start, list(old)
        while len(held) > len(new):
            del held[start], array[start]
        while len(held) < len(new):
            held.insert(start, None)
            array.insert(start, 0)
        for index, value in enumerate(new):
            if repr(held[index]) != repr(value):
                array[index] = tomlkit.value(_inline(value, "  "))


def _new_item(table: Any, place: tuple[str, ...], value: Value) -> Any:
    """It follows its neighbours: under a heading of its own, or on one line."""
    last = table[list(table)[-1]] if table else None
    has_heading = isinstance(last, Table) and f"[{'.'.join(place[:-1])}." in f"[{last.display_name}"
    if not (isinstance(value, dict) and (len(place) == 1 or has_heading)):
        return tomlkit.value(_inline(value))
    item = tomlkit.table()
    for key, inner in value.items():
        is_headed = len(place) == 1 and _has_headings(place[0], value)
        item[key] = _new_item(item, (key,), inner) if is_headed else tomlkit.value(_inline(inner))
    return item


def _has_headings(key: str, table: Data) -> bool:
    return key in WITH_HEADINGS and bool(table) and all(isinstance(each, dict) for each in table.values())


def _lines(table: Data, place: tuple[str, ...]) -> list[str]:
    are_headed = not place or (len(place) == 1 and _has_headings(place[0], table))
    headed = {key: value for key, value in table.items() if are_headed and isinstance(value, dict)}
    lines = [] if are_headed else ["", f"[{'.'.join(map(_key, place))}]"]
    lines += [f"{_key(key)} = {_inline(value)}" for key, value in table.items() if key not in headed]
    return lines + [line for key, value in headed.items() for line in _lines(value, (*place, key))]


def _inline(value: Value, indent: str = "") -> str:
    if isinstance(value, dict):
        pairs = [f"{key} = {_inline(each, indent)}" for key, each in _with_dotted_keys(value)]
        return f"{{ {', '.join(pairs)} }}" if pairs else "{}"
    if isinstance(value, list) and any(isinstance(each, dict) for each in value):
        return "".join(["[\n", *(f"{indent}  {_inline(each, indent + '  ')},\n" for each in value), f"{indent}]"])
    if isinstance(value, list):
        return f"[{', '.join(_inline(each) for each in value)}]"
    if isinstance(value, str) and "\n" in value:
        return '"""\n' + "\n".join(_inline(line)[1:-1] for line in value.split("\n")) + '"""'
    return json.dumps(value, ensure_ascii=False) if isinstance(value, str) else tomlkit.item(value).as_string()


def _with_dotted_keys(table: Data) -> list[tuple[str, Value]]:
    pairs = []
    for key, value in table.items():
        is_owner = key in OWNERS and isinstance(value, dict) and value
        pairs += [(f"{key}.{_key(name)}", each) for name, each in value.items()] if is_owner else [(_key(key), value)]
    return pairs


def _key(key: str) -> str:
    return key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else json.dumps(key, ensure_ascii=False)

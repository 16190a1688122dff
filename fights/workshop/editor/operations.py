"""Adding, moving and removing. A button or a menu sends a verb, a spot's name and any details, with commas between."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import count

from django.http import QueryDict

from fights.core.changes import Refused
from fights.workshop.editor import known
from fights.workshop.editor.from_schema import root
from fights.workshop.editor.keys import key_for, names_in, taken_from_formulas, taken_in
from fights.workshop.editor.pages import has_columns
from fights.workshop.editor.renaming import Renaming
from fights.workshop.editor.shapes import Items, Named, Record
from fights.workshop.editor.spots import Data, Posted, Spot, Value
from rulesets.errors import quoted
from rulesets.rulebook import schema
from rulesets.rulebook.wording import label_for


@dataclass
class Outcome:
    data: Data
    changed: str = ""  # the name of the spot to bring into view
    opens: str = ""  # or of one whose page to go to
    column: tuple[str, ...] = ()  # a blank one to offer there
    note: str = ""
    can_be_undone: bool = False


def carry_out(drawn: Spot, typed: Data, posted: QueryDict) -> Outcome:
    """Names that were typed to be added count whichever button was pressed, so that Enter adds them too."""
    outcome = Outcome(typed)
    try:
        for key in posted:
            verb, _, name = key.partition(",")
            if verb in TYPED and (text := posted[key].strip()):  # type: ignore[union-attr]
                outcome = TYPED[verb](root(outcome.data).find(name), text, posted.get(f"start,{name}", "0")) or outcome
        if order := posted.get("do") or next(filter(None, posted.getlist("menu")), ""):
            verb, name, *details = order.split(",")
            name = _renumbered(name, drawn, Posted.of(posted.lists()))
            outcome = CHOSEN[verb](root(outcome.data).find(name), *details)
    except (LookupError, TypeError, ValueError):
        raise Refused("That is no longer on this page. Load it again.") from None
    return outcome


def _renumbered(name: str, spot: Spot, posted: Posted) -> str:
    """Spare rows that were left blank are dropped, so one below them no longer has the name that it was drawn with."""
    keys = name.split(".")
    for depth, key in enumerate(keys):
        if key not in spot.shapes:
            break
        if isinstance(spot.shape, Items) and key not in spot.parts:
            above = map(spot.child, map(str, range(int(key))))
            keys[depth] = str(sum(row.key in spot.parts or bool(row.read(posted.inner[row.key])) for row in above))
        spot, posted = spot.child(key), posted.inner[key]
    return ".".join(keys)


def _add_named(spot: Spot, text: str, start: str) -> Outcome:
    shape, parts, note = spot.shape, dict(spot.parts), ""
    if not isinstance(shape, Named) or not spot.fits:
        raise LookupError
    keys = []
    for label in names_in(text):
        key = wanted = key_for(label)
        if key in parts:
            raise Refused(f"There is one called {quoted(label)} already.")
        if shape.is_for_formulas and key in taken_in(spot):
            key = f"{key}_{spot.words.noun.replace(' ', '_')}"
            note = f"In formulas, {label} is {key}, because {wanted} is taken."
        value = _start_in(spot, start)
        if isinstance(shape.item, Record) and label != label_for(key):
            value = {"label": label} | shape.item.opened(value)
        parts[key] = value
        keys.append(key)
    data = spot.with_parts(parts)
    first = root(data).find(spot.name).child(keys[0])
    opens = not keys[1:] and not has_columns(first)
    return Outcome(data, changed=first.name, opens=first.name * opens, note=note)


def _start_in(holder: Spot, start: str) -> Value:
    if not isinstance(holder.shape, Named):
        raise LookupError
    starts = holder.shape.item.words.starts
    value = starts[int(start)]["value"] if starts else {}
    return value | holder.words.defaults if holder.words.defaults and known.kind_of(value) == "number" else value


def _change_kind(spot: Spot, start: str) -> Outcome:
    """It keeps what any kind of question can have. The rest, such as `most`, would change its meaning."""
    if not (isinstance(spot.shape, Record) and spot.shape.part is schema.Question):
        raise LookupError
    new = _start_in(_holder_of(spot), start)
    if known.kind_of(new) == known.kind_of(spot.value):
        return Outcome(spot.data)
    kept = {each.key: each.value for each in spot.children() if not (each.words.kinds or each.words.fixed)}
    return Outcome(spot.with_value(kept | new), note="Its kind is changed.", can_be_undone=True)


def _add_columns(spot: Spot, text: str, start: str) -> Outcome:
    parts = dict(spot.parts)
    for entry in (each for each in spot.children() if each.fits):
        if not (isinstance(entry.shape, Record) and entry.shape.others_go_in):
            raise LookupError
        held = entry.parts.get(entry.shape.others_go_in, {})
        added = {key: 0 for key in map(key_for, names_in(text)) if key not in held}
        parts[entry.key] = entry.shape.closed(entry, entry.parts | {entry.shape.others_go_in: held | added})
    return Outcome(spot.with_parts(parts), changed=spot.name)


def _rename(spot: Spot, text: str, start: str) -> Outcome | None:
    holder, key = _holder_of(spot), key_for(text)
    if spot.key == text:
        return None
    spot = root(_shown_as(spot, "" if text in (key, label_for(key)) else " ".join(text.split()))).find(spot.name)
    if spot.key == key:
        return Outcome(spot.data)
    if key in holder.parts:
        raise Refused(f"There is one called {quoted(key)} already.")
    if key in taken_from_formulas(holder):
        raise Refused(f"In formulas, {quoted(key)} means something else already. Choose another name.")
    renaming, note = Renaming(spot, key), f"It is renamed. Your rules now call it {key}."
    if renaming.is_ambiguous:
        note = f"It is now {key}. Another choice is called {spot.key} too, so check where that word is used."
    return Outcome(renaming.data(), opens=f"{holder.name}.{key}", note=note)


def _shown_as(spot: Spot, label: str) -> Data:
    """With no label, it is shown by its key."""
    if "label" not in spot.shapes or not spot.fits or label == spot.parts.get("label", ""):
        return spot.data
    others = {key: value for key, value in spot.parts.items() if key != "label"}
    return spot.with_parts({"label": label} | others if label else others)


def _append(spot: Spot, start: str = "0") -> Outcome:
    """`start` is a place in the list of starts, or else the one key that a new step has."""
    if not isinstance(spot.shape, Items):
        raise LookupError
    new, starts = spot.child(str(len(spot.parts))), spot.shape.item.words.starts
    value = (starts[int(start)]["value"] if starts else {}) if start.isdecimal() else _blanks(new.child(start))
    if isinstance(value, dict) and value.get("roll", "").rpartition(".")[2] in known.declared(spot.data):
        value = value | {"roll": f"{value['roll']}_roll"}
    return Outcome(new.with_value(value), changed=new.name)


def _add(spot: Spot) -> Outcome:
    """One that is there already is drawn with a spare row."""
    holder = _holder_of(spot)
    if spot.value is not None or not (spot.words.group or spot.words.starts):
        return Outcome(spot.data, changed=spot.name)
    added = {spot.key: spot.words.starts[0]["value"]} if spot.words.starts else _blanks(spot)
    return Outcome(holder.with_parts(holder.parts | added), changed=spot.name)


def _blanks(spot: Spot) -> dict[str, Value]:
    holder = _holder_of(spot)
    shapes = {key: holder.shapes[key] for key in (spot.key, *spot.words.comes_with) if key not in holder.parts}
    return {key: shape.blank for key, shape in shapes.items() if not shape.default}


def _remove(holder: Spot, *key: str) -> Outcome:
    """It names the holder and the key apart, since a key that the format does not know can hold anything."""
    gone = [",".join(key)]
    if isinstance(holder.shape, Record) and gone[0] in holder.shapes:
        gone += [each for each in holder.shapes[gone[0]].words.comes_with if not holder.shapes[each].words.group]
    if gone[0] not in holder.parts:
        return Outcome(holder.data)
    data = holder.with_parts({each: value for each, value in holder.parts.items() if each not in gone})
    return Outcome(data, note="Removed.", can_be_undone=True)


def _move(spot: Spot, by: str) -> Outcome:
    holder = _holder_of(spot)
    keys = list(holder.parts)
    place = max(0, min(len(keys) - 1, keys.index(spot.key) + int(by)))
    keys.remove(spot.key)
    keys.insert(place, spot.key)
    key = spot.key if isinstance(holder.shape, Named) else place
    return Outcome(holder.with_parts({each: holder.parts[each] for each in keys}), changed=f"{holder.name}.{key}")


def _copy(spot: Spot) -> Outcome:
    holder = _holder_of(spot)
    key = next(key for number in count(2) if (key := f"{spot.key}_{number}") not in holder.parts)
    pairs, place = list(holder.parts.items()), list(holder.parts).index(spot.key) + 1
    pairs.insert(place, (key, spot.value))
    changed = f"{holder.name}.{key if isinstance(holder.shape, Named) else place}"
    return Outcome(holder.with_parts(dict(pairs)), changed=changed)


def _offer_column(spot: Spot, verb: str, meter: str) -> Outcome:
    return Outcome(spot.data, changed=spot.name, column=(verb, meter))


def _holder_of(spot: Spot) -> Spot:
    if not spot.parent:
        raise LookupError
    return spot.parent


TYPED = {"new": _add_named, "columns": _add_columns, "rename": _rename}
CHOSEN: dict[str, Callable[..., Outcome]] = {
    "append": _append,
    "add": _add,
    "remove": _remove,
    "move": _move,
    "copy": _copy,
    "kind": _change_kind,
    "column": _offer_column,
}

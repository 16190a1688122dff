"""Holding a record against the rules: which parts are facts and not wording, and where two values differ."""

import json
import re
from collections.abc import Iterator
from typing import Any

import msgspec

from rulesets.errors import quoted
from rulesets.events import Event
from rulesets.ruleset import Json
from rulesets.status import Meter, Standing, Status, Tag
from rulesets.words import counted

# These can follow the order of a state's keys, which neither JSON nor a database promises to keep.
IN_ANY_ORDER = ("tags", "modifiers", "causes")


def facts_of_state(state: Json) -> Json:
    """A state carries wording in `to_tell` and `how`, and in its result's `how`."""
    facts = {key: value for key, value in state.items() if key not in ("to_tell", "how")}
    return (facts | {"result": facts["result"] | {"how": ""}}) if isinstance(facts.get("result"), dict) else facts


def facts_of_standing(standing: Standing | None) -> Json | None:
    if standing is None:
        return None
    result = standing.result
    return {
        "fighters": [_facts_of_status(status) for status in standing.fighters],
        "duties": standing.waiting,
        "judges": standing.judges,
        "sealed": standing.sealed,
        "word_limits": {seat: [duty.least_words, duty.most_words] for seat, duty in standing.duties.items()},
        "result": result and {"winners": result.winners, "stage": result.stage},
    }


def throws_in(events: list[Event]) -> Iterator[Json]:
    for event in events:
        if dice := event.dice:
            modifiers = [amount for _, amount in dice.modifiers]
            reading = {"reading": dice.reading} if dice.reading else {}
            yield {"seat": event.seat, "sides": dice.sides, "faces": dice.faces, "modifiers": modifiers, **reading}
        yield from throws_in(event.details)


def first_difference(place: str, found: Any, expected: Any) -> tuple[str, str, str] | None:
    """Its path, and what each has there. It compares as JSON does, where `true` is not 1."""
    found, expected = (msgspec.to_builtins(each, str_keys=True) for each in (found, expected))
    return None if _canonical(found) == _canonical(expected) else next(_differences(place, found, expected), None)


def _facts_of_status(status: Status) -> Json:
    return _facts_of_body(status.meters, status.tags) | {
        "stats": [{"value": stat.value, "base": stat.base} for stat in status.stats],
        "companions": [_facts_of_body(each.meters, each.tags) for each in status.companions],
        "out": status.out,
    }


def _facts_of_body(meters: list[Meter], tags: list[Tag]) -> Json:
    return {
        "meters": [{"key": meter.key, "value": meter.value, "maximum": meter.maximum} for meter in meters],
        "tags": [{"tone": tag.tone, "figure": re.findall(r"−?\d+", tag.figure)} for tag in tags],
    }


def _differences(path: str, found: Any, expected: Any) -> Iterator[tuple[str, str, str]]:
    if isinstance(found, dict) and isinstance(expected, dict):
        for key in expected | found:
            inner = f"{path}.{key if key.isalnum() or key.isidentifier() else quoted(key)}"
            if key not in found or key not in expected:
                one, other = (quoted(each[key]) if key in each else "nothing" for each in (found, expected))
                yield inner, one, other
            elif key not in IN_ANY_ORDER or _sorted(found[key]) != _sorted(expected[key]):
                yield from _differences(inner, found[key], expected[key])
    elif isinstance(found, list | tuple) and isinstance(expected, list | tuple):
        for index, pair in enumerate(zip(found, expected, strict=False)):
            yield from _differences(f"{path}[{index}]", *pair)
        if len(found) != len(expected):
            yield path, counted(len(found), "item"), str(len(expected))
    elif type(found) is not type(expected) or found != expected:
        yield path, quoted(found), quoted(expected)


def _canonical(value: Any) -> str:
    return json.dumps(value, sort_keys=True)


def _sorted(value: Any) -> list[str] | str:
    return sorted(map(_canonical, value)) if isinstance(value, list | tuple) else _canonical(value)

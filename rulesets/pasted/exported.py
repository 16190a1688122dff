"""A fighter as JSON: a download, what `riposte sheet` prints, or a bare sheet."""

import json
from collections import Counter
from typing import Any

import regex

from rulesets.errors import Illegal, quoted
from rulesets.pasted.result import Pasted
from rulesets.rulebook import Rulebook
from rulesets.ruleset import AnyRuleset, Json

FORMAT = 1
KINDS = {"name": str, "description": str, "colour": str, "sheet": dict, "built_for": dict}
DEEPEST = 10
TOO_DEEP = "That JSON is nested too deeply to be a sheet."


def as_json(ruleset: str, fighter: Pasted) -> str:
    content = {"format": FORMAT, "ruleset": ruleset} | {key: getattr(fighter, key) for key in KINDS}
    return json.dumps(content, ensure_ascii=False, indent=2) + "\n"


def is_json(text: str) -> bool:
    return bool(regex.match(r'(?:\[\s*+)?\{\s*+["}]', text))


def read_json(ruleset: AnyRuleset, text: str) -> Pasted:
    given = _decoded(text)
    if not isinstance(given, dict):
        raise Illegal("That JSON is a list. Give one fighter at a time.")
    if (version := given.pop("format", FORMAT)) != FORMAT:
        raise Illegal(f"That file is in format {quoted(version)}, and only format {FORMAT} can be read.")
    key = given.pop("ruleset", ruleset.key)
    # A rulebook has another key on each site, and so has each copy of it.
    if key != ruleset.key and not isinstance(ruleset, Rulebook):
        raise Illegal(f"That fighter is for the ruleset {quoted(key)}, not {quoted(ruleset.key)}.")
    if "sheet" not in given:
        given = {"name": given.pop("name", None), "sheet": given}
    parts: Json = {key: value for key, value in given.items() if value is not None}
    for key, value in parts.items():
        if key not in KINDS:
            raise Illegal(f"The key {quoted(key)} is unknown in a fighter's file.")
        if not isinstance(value, KINDS[key]):
            raise Illegal(f"{quoted(key)} must be {'text' if KINDS[key] is str else 'an object'}, not {quoted(value)}.")
    return Pasted(**parts)


def _decoded(text: str) -> object:
    try:
        given = json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        raise Illegal(f"That is not valid JSON: {error}.") from error
    except ValueError as error:
        raise Illegal("That JSON holds a number too long to read.") from error
    except RecursionError as error:
        raise Illegal(TOO_DEEP) from error
    _check_printable(given)
    return given


def _without_repeats(pairs: list[tuple[str, Any]]) -> Json:
    for key, times in Counter(key for key, _ in pairs).items():
        if times > 1:
            raise Illegal(f"{quoted(key)} is given twice.")
    return dict(pairs)


def _check_printable(value: object, depth: int = 0) -> None:
    if depth > DEEPEST:
        raise Illegal(TOO_DEEP)
    if isinstance(value, str) and regex.search(r"\p{Cs}", value):
        raise Illegal(f"{quoted(value)} holds half of a character.")
    for inner in [*value, *value.values()] if isinstance(value, dict) else value if isinstance(value, list) else []:
        _check_printable(inner, depth + 1)

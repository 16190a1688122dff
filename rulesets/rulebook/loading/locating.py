"""The line on which a place in a rulebook is written. tomllib keeps no positions, so this follows the text again."""

import re
import tomllib
from collections import Counter
from collections.abc import Iterator

from rulesets.rulebook.flaws import Place

STRINGS = (r'"{3}(?:\\[\s\S]|[^\\])*?"{3,5}', r"'{3}[\s\S]*?'{3,5}", r'"(?:\\.|[^"\\])*"', r"'[^']*'")
TOKEN = re.compile("|".join([r"#.*", *STRINGS, r"[][{}=,\n]", r"[^][{}=,#\"'\s]+"]))


def locate(text: str, place: Place) -> tuple[Place, int]:
    """The place as it was written, less what a short form leaves out, and its line. `text` must be valid TOML."""
    lines: dict[Place, int] = {}
    for written, line in _places(text):
        for length in range(1, len(written) + 1):
            lines.setdefault(written[:length], line)
    found: Place = ()
    for part in place:
        if (*found, part) in lines:
            found = (*found, part)
        elif isinstance(part, str) and (dotted := (*found, *part.split("."))) in lines:
            found = dotted
    return found or place, lines.get(found, 0)


def _places(text: str) -> Iterator[tuple[Place, int]]:
    table: Place = ()
    value: Place = ()  # being read
    brackets: list[tuple[str, Place]] = []
    repeats = Counter[Place]()  # of each [[table]]
    key, wants_key, line = "", True, 1
    for token in TOKEN.findall(f"{text}\n"):
        if token == "\n" and not brackets:
            if key.startswith("["):
                table = _header(key, repeats)
                yield table, line
            key, wants_key = "", True
        elif token == "\n" or token.startswith("#"):
            pass
        elif wants_key and token == "=":
            value, key, wants_key = (*(brackets[-1][1] if brackets else table), *_parts(key)), "", False
            yield value, line
        elif wants_key and token != "}":
            key += token
        elif token in ("]", "}"):
            value, wants_key = brackets.pop()[1], False
        elif token == ",":
            wants_key = brackets[-1][0] == "{"
            value = value if wants_key else (*value[:-1], int(value[-1]) + 1)
        else:
            yield value, line
            if token in ("[", "{"):
                brackets.append((token, value))
                value, wants_key = (*value, 0), token == "{"
        line += token.count("\n")


def _header(header: str, repeats: Counter[Place]) -> Place:
    place: Place = ()
    *outer, last = _parts(header.strip("[]"))
    for part in outer:
        place = (*place, part)
        place = (*place, repeats[place] - 1) if place in repeats else place
    place = (*place, last)
    if not header.startswith("[["):
        return place
    repeats[place] += 1
    return (*place, repeats[place] - 1)


def _parts(key: str) -> list[str]:
    if '"' not in key and "'" not in key:
        return key.split(".")
    parts, nested = [], tomllib.loads(f"{key} = 0")
    while nested:
        [(part, nested)] = nested.items()
        parts.append(part)
    return parts

"""What is wrong with a rulebook, and where, in its author's terms."""

from collections.abc import Iterable
from difflib import get_close_matches

from rulesets.errors import quoted
from rulesets.words import listed

Place = tuple[str | int, ...]  # keys, and places in lists from 0

MOST_LISTED = 8


class Flaw(Exception):
    """`line` counts from 1, and is 0 where it is not known. `excerpt` is a formula, with a caret under the fault."""

    def __init__(self, message: str, place: Place = (), *, line: int = 0, excerpt: str = "") -> None:
        super().__init__(message)
        self.message, self.place, self.line, self.excerpt = message, place, line, excerpt

    def __str__(self) -> str:
        where = ", ".join(filter(None, [f"line {self.line}" if self.line else "", path(self.place)]))
        return (f"At {where}: " if where else "") + self.message + (self.excerpt and f"\n{self.excerpt}")


def path(place: Place) -> str:
    """Such as `actions.attack.steps[2].if`, where lists count from 1, as people do."""
    parts = (f"[{part + 1}]" if isinstance(part, int) else "." + quoted(part).strip('"') for part in place)
    return "".join(parts).removeprefix(".")


def pointing(text: str, at: int) -> str:
    shown = "".join(character if character.isprintable() else " " for character in text)
    start = max(0, at - 50)
    return f"    {shown[start : at + 30]}\n    {' ' * (min(at, len(text)) - start)}^"


def unknown(word: str, kind: str, known: Iterable[str]) -> str:
    """Such as: "atack" is not a meter. Did you mean "attack"?"""
    choices = list(known)
    if close := get_close_matches(word[:40].lower(), choices, n=1, cutoff=0.7):
        return f"{quoted(word)} is not {kind}. Did you mean {quoted(close[0])}?"
    hint = f" It can be {listed(map(quoted, choices), 'or')}." if 0 < len(choices) <= MOST_LISTED else ""
    return f"{quoted(word)} is not {kind}.{hint}"

"""Forum tags, and the values that they take."""

import re
from collections.abc import Callable
from functools import lru_cache

from fights.prose.characters import QUOTES
from fights.prose.colours import read_colour
from fights.prose.links import read_address
from fights.prose.marks import TAGS, Mark
from fights.prose.sizes import read_size

TAG = rf"\[/?(?ai:{'|'.join(TAGS)})(?:[= /][^\[\]]*+)?\]"
PARTS = re.compile(r"\[(/?)([a-zA-Z]+)(.*)\]")

# What a forum's own Quote button writes around the name, and what XenForo and vBulletin write after it.
QUOTE_ATTRIBUTES = re.compile(
    r"^ (?:author|name)(?==)| (?:link|date|dateline|post|post_id|pid|time|timestamp|user_id)=.*"
)
QUOTE_DETAILS = re.compile(r", post: ?[0-9].*|;n?[0-9]+$")


def unquoted(value: str) -> str:
    value = value.strip()
    return value[1:-1].strip() if len(value) > 1 and value[0] + value[-1] in QUOTES else value


def read_name(typed: str) -> str:
    return QUOTE_DETAILS.sub("", typed)


READERS: dict[Mark, Callable[[str], str | None]] = {
    TAGS["color"]: read_colour,
    TAGS["size"]: read_size,
    TAGS["url"]: read_address,
    TAGS["quote"]: read_name,
    TAGS["spoiler"]: str,
    TAGS["hider"]: str,
}
NEEDS_A_VALUE = {TAGS["color"], TAGS["size"], TAGS["url"]}


@lru_cache(maxsize=256)
def read_tag(text: str) -> tuple[Mark, bool, str] | None:
    """Its mark, whether it opens, and its value. None if it only looks like a tag."""
    slash, name, rest = PARTS.findall(text)[0]
    mark = TAGS[name.lower()]
    if not rest or (mark is TAGS["hr"] and rest.strip() == "/"):
        return None if mark in NEEDS_A_VALUE and not slash else (mark, not slash, "")
    before, equals, typed = (QUOTE_ATTRIBUTES.sub("", rest) if mark is TAGS["quote"] else rest).partition("=")
    if slash or before.strip() or not equals or mark not in READERS:
        return None
    value = READERS[mark](unquoted(typed))
    return None if value is None else (mark, True, value)

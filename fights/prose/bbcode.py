"""Prose as BBCode. Forums share only a few tags, so there is a `Forum` for each family."""

import re
from dataclasses import dataclass
from functools import lru_cache

from fights.prose.characters import typed_lines
from fights.prose.document import Block, BoxKind, Paragraph, Part, Span, Style, Styles, innermost_first, nested
from fights.prose.layout import parse
from fights.prose.links import host_of
from fights.prose.marks import LATEST_MARKS
from fights.prose.substitutes import DRAWN_RULE


@dataclass(frozen=True, eq=False)
class Forum:
    sizes: dict[str, int]
    without: frozenset[Style]
    centre: str
    rule: str


MOST_FORUMS = Forum(
    sizes={"small": 2, "large": 5, "larger": 6, "largest": 7},
    without=frozenset({Style.OUT_OF_CHARACTER}),
    centre="[center]{}[/center]",
    rule="[hr]",
)
PHPBB = Forum(
    sizes={"small": 85, "large": 120, "larger": 150, "largest": 200},
    without=frozenset({Style.OUT_OF_CHARACTER, Style.STRIKE, Style.SUBSCRIPT, Style.SUPERSCRIPT}),
    centre="{}",
    rule=DRAWN_RULE,
)

TAGS = {
    **{Style.HIDDEN: "spoiler", Style.SMALL: "size", Style.SIZE: "size", Style.COLOUR: "color", Style.LINK: "url"},
    **{Style.SUBSCRIPT: "sub", Style.SUPERSCRIPT: "sup"},
    **{Style.UNDERLINE: "u", Style.STRIKE: "s", Style.ITALIC: "i", Style.BOLD: "b"},
}
IN_ADDRESS = str.maketrans({"[": "%5B", "]": "%5D"})
IN_LABEL = str.maketrans({'"': "”", "'": "’"})  # a straight quote could open a value that never closes

# SMF shows most invisible characters as �. It allows this one, unless it has a letter or a digit on both sides.
WORD_JOINER = "\u2060"
REFUSED = re.compile(r"[\xad\u200b\u2060-\u2064]")
LIVE = re.compile(
    r"""
      [:;] (?=[^\s\d/])                                                   # :( and ;D and :lol:
    | 8 (?<!\w8) (?=-?\)) | B (?<!\wB) (?=\)) | \? (?=\?\?) | \^ (?=-\^)    # other smileys
    | \( (?=(?i:[cnry]|tm)\))                                             # (y) and (c)
    | @ (?<!\w@) (?=\S) | / (?<!\S/) (?=(?i:me)\b)                        # a mention, and /me
    """,
    re.VERBOSE,
)


def to_bbcode(text: str, *, story_only: bool = False, marks: int = LATEST_MARKS, forum: Forum = MOST_FORUMS) -> str:
    return write_blocks(parse(text, story_only=story_only, marks=marks, without=forum.without), forum)


def escape_bbcode(text: str) -> str:
    """Forums agree on no escape (`[noparse]`, `[plain]`, or none), so this spoils each tag and smiley invisibly."""
    text = REFUSED.sub("", "\n".join(typed_lines(text)))
    return LIVE.sub(joiner_after, text).replace("[", f"[{WORD_JOINER}")


def joiner_after(found: re.Match[str]) -> str:
    return found[0] + WORD_JOINER


def write_blocks(blocks: list[Block], forum: Forum) -> str:
    return "\n\n".join([write_block(block, forum) for block in blocks])


def write_block(block: Block, forum: Forum) -> str:
    if isinstance(block, Paragraph):
        return write_parts(nested(block.runs), forum)
    match block.kind:
        case BoxKind.QUOTE:  # only the referee's is signed in its tag
            return f"[quote]{write_blocks(block.signed_blocks, forum)}[/quote]"
        case BoxKind.SPOILER:
            option = f"={block.label.translate(IN_LABEL)}" if block.label else ""
            return f"[spoiler{escape_bbcode(option)}]{write_blocks(block.blocks, forum)}[/spoiler]"
        case BoxKind.CENTRE:
            return forum.centre.format(write_blocks(block.blocks, forum))
        case BoxKind.RULE:
            return forum.rule


def write_parts(parts: list[Part], forum: Forum) -> str:
    written = []
    for part in parts:
        if isinstance(part, Span):
            written.append(write_parts(part.parts, forum).join(tags_around(part.styles, forum)))
        else:
            written.append(f"[url]{part.href.translate(IN_ADDRESS)}[/url]" if part.href else escape_bbcode(part.text))
    return "".join(written)


@lru_cache(maxsize=1024)
def tags_around(styles: Styles, forum: Forum) -> tuple[str, str]:
    before = after = ""
    for style, value in innermost_first(styles):
        tag = TAGS[style]
        option = forum.sizes[value or "small"] if tag == "size" else value
        before = (f"[{tag}={option}]" if option else f"[{tag}]") + before
        after += f"[/{tag}] ({host_of(value)})" if style is Style.LINK else f"[/{tag}]"
    return before, after

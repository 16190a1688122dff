"""Prose as HTML, for static/css/prose.css.

Its paragraphs need `white-space: pre-wrap`, since every space in them is the writer's,
and `unicode-bidi: plaintext`, so that each line takes its own direction.
"""

from functools import lru_cache
from html import escape

from fights.prose.colours import shade
from fights.prose.document import Block, BoxKind, Paragraph, Part, Setting, Span, Style, Styles, innermost_first, nested
from fights.prose.layout import parse
from fights.prose.links import host_of
from fights.prose.marks import LATEST_MARKS

TAGS = {
    Style.OUT_OF_CHARACTER: '<span class="ooc">{}</span>',
    Style.HIDDEN: '<span class="spoiler" tabindex="0">{}</span>',
    Style.SMALL: "<small>{}</small>",
    Style.SUBSCRIPT: "<sub>{}</sub>",
    Style.SUPERSCRIPT: "<sup>{}</sup>",
    Style.UNDERLINE: "<u>{}</u>",
    Style.STRIKE: "<s>{}</s>",
    Style.ITALIC: "<em>{}</em>",
    Style.BOLD: "<strong>{}</strong>",
}


def to_html(text: str, *, story_only: bool = False, marks: int = LATEST_MARKS) -> str:
    return "".join(map(write_block, parse(text, story_only=story_only, marks=marks)))


def write_block(block: Block) -> str:
    if isinstance(block, Paragraph):
        return f'<p dir="auto">{"".join(map(write_part, nested(block.runs)))}</p>'
    inside = "".join(map(write_block, block.blocks))
    match block.kind:
        case BoxKind.QUOTE:
            name = block.label and f"<cite>{escape(block.label)}</cite>"
            return f"<blockquote>{name}{inside}</blockquote>"
        case BoxKind.SPOILER:
            return f'<details class="spoiler"><summary>{escape(block.title)}</summary>{inside}</details>'
        case BoxKind.CENTRE:
            return f'<div class="centred">{inside}</div>'
        case BoxKind.RULE:
            return "<hr>"


def write_part(part: Part) -> str:
    if isinstance(part, Span):
        return "".join(map(write_part, part.parts)).join(tags_around(part.styles))
    return link(part.href, escape(part.text)) if part.href else escape(part.text)


@lru_cache(maxsize=1024)
def tags_around(styles: Styles) -> list[str]:
    tags = "{}"
    for setting in innermost_first(styles):
        tags = tag(setting).replace("{}", tags)
    return tags.split("{}")


def tag(setting: Setting) -> str:
    match setting.style:
        case Style.SIZE:
            return f'<span class="size-{setting.value}">{{}}</span>'
        case Style.COLOUR:
            return f'<span class="in-{shade(setting.value)}">{{}}</span>'
        case Style.LINK:
            return f'{link(setting.value, "{}")} <bdi class="host">({escape(host_of(setting.value))})</bdi>'
    return TAGS[setting.style]


def link(href: str, inside: str) -> str:
    return f'<a href="{escape(href)}" rel="nofollow ugc noopener">{inside}</a>'

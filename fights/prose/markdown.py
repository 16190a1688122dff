"""Prose as CommonMark, with HTML tags for what that cannot say."""

import html
import re

import regex

from fights.prose.characters import backslash_after, backslash_before, split_margins
from fights.prose.document import Block, BoxKind, Paragraph, Part, Run, Setting, Span, Style, innermost_first, nested
from fights.prose.layout import parse
from fights.prose.links import host_of
from fights.prose.marks import LATEST_MARKS

WITHOUT = frozenset({Style.OUT_OF_CHARACTER, Style.COLOUR})
STARS = {Style.ITALIC: "*", Style.BOLD: "**"}
WITHOUT_STARS = {
    Style.HIDDEN: r"\|\|{}\|\|",  # Markdown cannot hide part of a line
    Style.SMALL: "<small>{}</small>",
    Style.SUBSCRIPT: "<sub>{}</sub>",
    Style.SUPERSCRIPT: "<sup>{}</sup>",
    Style.UNDERLINE: "<u>{}</u>",
    Style.STRIKE: "<s>{}</s>",
    Style.ITALIC: "<em>{}</em>",
    Style.BOLD: "<strong>{}</strong>",
}
LINE_BREAK = "  \n"
INDENTS = {" ": "&nbsp;", "\t": "&emsp;"}  # bare, these would vanish or start a code block

LIVE_ANYWHERE = re.compile(r"[\\`*_\[\]<>&~|#$]")
LIVE_AT_LINE_START = re.compile(r"^(?:[0-9]+(?=[.)])|(?=[-+=:]))")
PUNCTUATION = regex.compile(r"(?!\*)[\p{Punctuation}<>]")


def to_markdown(text: str, *, story_only: bool = False, marks: int = LATEST_MARKS) -> str:
    return write_blocks(parse(text, story_only=story_only, marks=marks, without=WITHOUT))


def write_blocks(blocks: list[Block]) -> str:
    return "\n\n".join(map(write_block, blocks))


def write_block(block: Block) -> str:
    if isinstance(block, Paragraph):
        return LINE_BREAK.join(map(write_line, block.lines))
    match block.kind:
        case BoxKind.QUOTE:
            return "\n".join(f"> {line}" if line else ">" for line in write_blocks(block.signed_blocks).split("\n"))
        case BoxKind.SPOILER:
            summary = f"<summary>{html.escape(block.title)}</summary>"
            return f"<details>{summary}\n\n{write_blocks(block.blocks)}\n\n</details>"
        case BoxKind.CENTRE:
            return f'<div align="center">\n\n{write_blocks(block.blocks)}\n\n</div>'
        case BoxKind.RULE:
            return "---"


def write_line(runs: list[Run]) -> str:
    indent, line, _ = split_margins(write_parts(nested(runs), surrounding=" "))
    kept_indent = indent and "".join(INDENTS.get(space, f"&#{ord(space)};") for space in indent)
    return kept_indent + LIVE_AT_LINE_START.sub(backslash_after, line)


def write_parts(parts: list[Part], surrounding: str) -> str:
    """`surrounding` stands for whatever lies beyond both ends."""
    written = [write_run(part) if isinstance(part, Run) else "<>" for part in parts]  # a span, until it is written
    padded = [surrounding, *written, surrounding]
    for place, part in enumerate(parts, start=1):
        if isinstance(part, Span):
            padded[place] = write_span(part, before=padded[place - 1][-1], after=padded[place + 1][0])
            if padded[place].startswith("[") and padded[place - 1].endswith("!"):  # or the link would be a picture
                padded[place - 1] = padded[place - 1][:-1] + "\\!"
    return "".join(padded[1:-1])


def write_run(run: Run) -> str:
    return f"<{run.href}>" if run.href else LIVE_ANYWHERE.sub(backslash_before, run.text)


def write_span(span: Span, before: str, after: str) -> str:
    left, inside, right = split_margins(write_parts(span.parts, surrounding="<>"))
    if not inside:
        return left + right
    *inner, outermost = innermost_first(span.styles)
    for setting in inner:
        inside = styled(inside, setting, before=">", after="<")
    return left + styled(inside, outermost, before=(before + left)[-1], after=(right + after)[0]) + right


def styled(inside: str, setting: Setting, before: str, after: str) -> str:
    style, value = setting
    if style in STARS:
        words = inside.strip("*")
        if is_clear_edge(before, words[0]) and is_clear_edge(after, words[-1]):
            return f"{STARS[style]}{inside}{STARS[style]}"
    if style in WITHOUT_STARS:
        return WITHOUT_STARS[style].format(inside)
    if style is Style.LINK:
        address, host = value.replace("&", "\\&"), write_run(Run(host_of(value)))
        return f"[{inside}](<{address}>) ({host})"
    return f"<small>{inside}</small>" if value == "small" else f"<big>{inside}</big>"


def is_clear_edge(outside: str, inside: str) -> bool:
    """Whether CommonMark can read a star between these two characters in only one way."""
    return outside == " " or (inside.isalnum() and PUNCTUATION.match(outside) is not None)

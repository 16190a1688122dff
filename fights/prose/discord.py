"""Prose in Discord's dialect of Markdown."""

from collections.abc import Iterator

import regex

from fights.prose.characters import ZERO_WIDTH_SPACE, backslash_after, backslash_before, split_margins, typed_lines
from fights.prose.document import Block, BoxKind, Paragraph, Part, Run, Span, Style, nested
from fights.prose.layout import parse

MARKS = {Style.HIDDEN: "||", Style.UNDERLINE: "__", Style.STRIKE: "~~", Style.ITALIC: "*", Style.BOLD: "**"}

LIVE_ANYWHERE = regex.compile(r"[\\`*_\[\]<>~|#]|:(?=\w++:|//)")
LIVE_AT_LINE_START = regex.compile(r"^\s*+(?:[0-9]+(?=\.)|(?=-))")
LIVE_IN_ADDRESS = regex.compile(r"\*|_(?=_)|~(?=~)|@(?=everyone|here)")


def to_discord(text: str, *, story_only: bool = False) -> str:
    return "\n".join(write_blocks(parse(text, story_only=story_only, for_export=True), hidden=False, quoted=False))


def escape_discord(text: str) -> str:
    return "\n".join(write_line([Run(line)]) for line in typed_lines(text))


def write_blocks(blocks: list[Block], *, hidden: bool, quoted: bool) -> Iterator[str]:
    """Discord has no boxes and only one level of quotation, so each line is hidden or quoted by itself."""
    margin = "> " if quoted else ""
    for index, block in enumerate(blocks):
        if index:
            yield margin
        if isinstance(block, Paragraph):
            yield from (margin + write_line(line, hidden=hidden) for line in block.lines)
        elif block.kind is BoxKind.QUOTE:
            yield from write_blocks(block.blocks, hidden=hidden, quoted=True)
        else:
            if block.label:
                yield margin + write_line([Run(block.label, frozenset({Style.BOLD}))], hidden=hidden)
            yield from write_blocks(block.blocks, hidden=True, quoted=quoted)


def write_line(runs: list[Run], *, hidden: bool = False) -> str:
    if hidden:
        runs = [Run(run.text, run.styles | {Style.HIDDEN}, run.href) for run in runs]
    return LIVE_AT_LINE_START.sub(backslash_after, write_parts(nested(runs)))


def write_parts(parts: list[Part]) -> str:
    written: list[str] = []
    for part in parts:
        piece = write_span(part) if isinstance(part, Span) else write_run(part)
        if written and written[-1].endswith("*") and piece.startswith("*"):
            written.append(ZERO_WIDTH_SPACE)  # or *one***two** would be misread
        written.append(piece)
    return "".join(written)


def write_run(run: Run) -> str:
    if run.href:
        return f"<{LIVE_IN_ADDRESS.sub(lambda live: f'%{ord(live[0]):02X}', run.href)}>"
    # A mention notifies people even behind a backslash.
    return LIVE_ANYWHERE.sub(backslash_before, run.text).replace("@", f"@{ZERO_WIDTH_SPACE}")


def write_span(span: Span) -> str:
    left, inside, right = split_margins(write_parts(span.parts))
    if not inside:
        return left + right
    if inside[-2:-1] == "\\":
        inside += ZERO_WIDTH_SPACE  # Discord looks for the closing mark before it reads escapes
    return f"{left}{MARKS[span.style]}{inside}{MARKS[span.style]}{right}"

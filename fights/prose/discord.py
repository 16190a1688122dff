"""Prose in Discord's dialect of Markdown."""

from collections.abc import Iterator

import regex

from fights.prose.characters import ZERO_WIDTH_SPACE, backslash_after, backslash_before, split_margins, typed_lines
from fights.prose.document import Block, BoxKind, Paragraph, Part, Run, Span, Style, innermost_first, nested
from fights.prose.layout import parse
from fights.prose.marks import LATEST_MARKS
from fights.prose.substitutes import DRAWN_RULE

MARKS = {Style.HIDDEN: "||", Style.UNDERLINE: "__", Style.STRIKE: "~~", Style.ITALIC: "*", Style.BOLD: "**"}
WITHOUT = frozenset(Style) - {*MARKS, Style.SMALL}

LIVE_ANYWHERE = regex.compile(r"[\\`*_\[\]<>~|#]|:(?=\w++:|//)")
LIVE_AT_LINE_START = regex.compile(r"^\s*+(?:[0-9]+(?=\.)|(?=-))")
LIVE_IN_ADDRESS = regex.compile(r"\*|_(?=_)|~(?=~)|@(?=everyone|here)")


def to_discord(text: str, *, story_only: bool = False, marks: int = LATEST_MARKS) -> str:
    blocks = parse(text, story_only=story_only, marks=marks, without=WITHOUT)
    return "\n".join(write_blocks(blocks, hidden=False, quoted=False))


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
            yield from write_blocks(block.signed_blocks, hidden=hidden, quoted=True)
        elif block.kind is BoxKind.CENTRE:
            yield from write_blocks(block.blocks, hidden=hidden, quoted=quoted)
        elif block.kind is BoxKind.RULE:
            yield margin + DRAWN_RULE
        else:
            if block.label:
                yield margin + write_line([Run(block.label, frozenset({Style.BOLD}))], hidden=hidden)
            yield from write_blocks(block.blocks, hidden=True, quoted=quoted)


def write_line(runs: list[Run], *, hidden: bool = False) -> str:
    if hidden:
        runs = [Run(run.text, run.styles | {Style.HIDDEN}, run.href) for run in runs]
    small = "-# " if runs and Style.SMALL in runs[0].styles else ""
    return small + LIVE_AT_LINE_START.sub(backslash_after, write_parts(nested(runs)))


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
    for style, _ in innermost_first(span.styles):
        if inside and style in MARKS:
            if inside[-2:-1] == "\\":
                inside += ZERO_WIDTH_SPACE  # Discord looks for the closing mark before it reads escapes
            inside = f"{MARKS[style]}{inside}{MARKS[style]}"
    return left + inside + right

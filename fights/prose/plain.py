"""Prose as bare text for excerpts, giving no spoiler away."""

from itertools import groupby

from fights.prose.document import Block, BoxKind, Paragraph, Style
from fights.prose.layout import parse
from fights.prose.marks import LATEST_MARKS
from fights.prose.substitutes import DRAWN_RULE

WITHOUT = frozenset(Style) - {Style.HIDDEN, Style.STRIKE}  # struck words are left whole, so that they can be searched


def to_plain(text: str, *, story_only: bool = False, marks: int = LATEST_MARKS) -> str:
    return write_blocks(parse(text, story_only=story_only, marks=marks, without=WITHOUT))


def write_blocks(blocks: list[Block]) -> str:
    return "\n\n".join(filter(None, map(write_block, blocks)))


def write_block(block: Block) -> str:
    if isinstance(block, Paragraph):
        stretches = groupby(block.runs, lambda run: Style.HIDDEN in run.styles)
        return "".join("[spoiler]" if hidden else "".join(run.text for run in runs) for hidden, runs in stretches)
    if block.kind is BoxKind.SPOILER:
        return f"[spoiler: {block.label}]" if block.label else "[spoiler]"
    return DRAWN_RULE if block.kind is BoxKind.RULE else write_blocks(block.signed_blocks)

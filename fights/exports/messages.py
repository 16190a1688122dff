"""Fitting text into Discord's messages.

A long line is broken before it is written, not after, so that each part closes its marks and hides its spoilers.
"""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace

import regex

from fights.prose import LATEST_MARKS, discord
from fights.prose.document import Block, Paragraph, Run, Style
from fights.prose.layout import parse

LONGEST_MESSAGE = 2_000
LONGEST_LINE = LONGEST_MESSAGE - 20  # leaves room for the marks of a quotation or a list
LONGEST_PART = LONGEST_MESSAGE - 200  # of a broken line: leaves room for a name above it
WORD = regex.compile(r"\S{1,100}\s?|\s")


def write_prose(text: str, *, story_only: bool = False, marks: int = LATEST_MARKS) -> str:
    blocks = list(_wrapped(parse(text, story_only=story_only, marks=marks, without=discord.WITHOUT)))
    return "\n".join(discord.write_blocks(blocks, hidden=False, quoted=False))


def write_runs(runs: list[Run]) -> str:
    return "\n".join(map(discord.write_line, _parts(runs)))


def split(text: str) -> list[str]:
    """As few messages as will hold `text`, cut between its lines."""
    messages = [""]
    for line in text.split("\n"):
        if length(f"{messages[-1]}{line}") > LONGEST_MESSAGE:
            messages.append("")
        messages[-1] += f"{line}\n"
    return [message.strip("\n") for message in messages if message.strip()]


def length(text: str) -> int:
    """In UTF-16 units, the most cautious way to count: an emoji is two or more."""
    return len(text.encode("utf-16-le")) // 2


def _wrapped(blocks: list[Block]) -> Iterator[Block]:
    for block in blocks:
        if isinstance(block, Paragraph):
            yield Paragraph([run for line in block.lines for part in _parts(line) for run in (*part, Run("\n"))])
        elif _written_length([label := Run(block.label, frozenset({Style.BOLD}))]) > LONGEST_LINE:
            yield from _wrapped([Paragraph([label]), replace(block, label="")])
        else:
            yield replace(block, blocks=list(_wrapped(block.blocks)))


def _parts(line: list[Run]) -> Iterator[list[Run]]:
    while _written_length(line) > LONGEST_LINE:
        words = [word for run in line for word in _words(run)]
        fitting = _how_many_fit(words)
        yield words[:fitting]
        line = words[fitting:]
    yield line


def _how_many_fit(words: list[Run]) -> int:
    counts = range(1, min(len(words), LONGEST_PART) + 1)
    return bisect_right(counts, LONGEST_PART, key=lambda count: _written_length(words[:count]))


def _words(run: Run) -> list[Run]:
    if run.href and _written_length([run]) <= LONGEST_PART:
        return [run]
    return [Run(word, run.styles) for word in WORD.findall(run.text)]


def _written_length(runs: list[Run]) -> int:
    """The longer of the two ways to write it, since a line does not know whether it is in a spoiler."""
    return max(length(discord.write_line(runs, hidden=hidden)) for hidden in (False, True))

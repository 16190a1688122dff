"""Decides which marks match. The rest are only text."""

from collections import defaultdict
from collections.abc import Sequence

from fights.prose.document import BoxKind
from fights.prose.tokens import STAR, TAGS, TWO_STARS, Mark, Token

BOXES = [mark for mark in TAGS.values() if isinstance(mark.effect, BoxKind)]


def pair(tokens: Sequence[Token]) -> None:
    """Sets `opens` and `closes`: each closing mark takes the nearest opening one that is still waiting."""
    waiting: defaultdict[Mark, list[int]] = defaultdict(list)
    for index, token in enumerate(tokens):
        if token.ends_paragraph:
            # Stars are often strays, and one should not slant the rest of the post.
            waiting[STAR].clear()
            waiting[TWO_STARS].clear()
        elif token.may_close and all(map(waiting.get, token.marks)):
            token.closes = token.marks
            for mark in token.marks:
                start = waiting[mark].pop()
                tokens[start].opens += (mark,)
                if mark in BOXES:
                    abandon_boxes_after(start, waiting)
        elif token.may_open:
            for mark in token.marks:
                waiting[mark].append(index)


def abandon_boxes_after(start: int, waiting: defaultdict[Mark, list[int]]) -> None:
    """Styles may overlap, but a box cannot outlast the box that it began in."""
    for mark in BOXES:
        while waiting[mark] and waiting[mark][-1] > start:
            waiting[mark].pop()

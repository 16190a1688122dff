"""Decides which marks match. The rest are only text."""

from collections import defaultdict
from collections.abc import Sequence

from fights.prose.marks import (
    BLANK_LINE_END,
    BOXES,
    BRACKETS,
    FIRST_MARKS,
    LINK_TAG,
    STAR,
    TWO_STARS,
    TWO_UNDERSCORES,
    UNDERSCORE,
    Candidate,
    Mark,
    Signal,
    Token,
)

Waiting = defaultdict[Mark, list[tuple[int, Candidate]]]

# These are often strays, and one should not change the rest of the post.
WITHIN_A_PARAGRAPH = (STAR, TWO_STARS, UNDERSCORE, TWO_UNDERSCORES)
ENDS_A_LINK = BOXES | {LINK_TAG}  # and so does the end of its line


def pair(tokens: Sequence[Token], marks: int) -> None:
    """Sets `opens` and `closes`: each closing mark takes the nearest opening one that is still waiting."""
    within_a_paragraph = WITHIN_A_PARAGRAPH if marks == FIRST_MARKS else (*WITHIN_A_PARAGRAPH, BRACKETS)
    waiting: Waiting = defaultdict(list)
    links, strays = waiting[LINK_TAG], [waiting[mark] for mark in within_a_paragraph]
    for index, token in enumerate(tokens):
        if type(token) is Candidate:
            if token.may_close and all(map(waiting.get, token.marks)):
                close(token, waiting)
            if links and token.marks[0] in ENDS_A_LINK:
                links.clear()
            if token.may_open and not token.closes:
                for mark in token.marks:
                    waiting[mark].append((index, token))
        elif type(token) is Signal:
            links.clear()
            if token is BLANK_LINE_END:
                for openings in filter(None, strays):
                    openings.clear()


def close(token: Candidate, waiting: Waiting) -> None:
    token.closes = token.marks
    for mark in token.marks:
        start, opening = waiting[mark].pop()
        opening.opens += (mark,)
        if mark in BOXES:
            abandon_boxes_after(start, waiting)


def abandon_boxes_after(start: int, waiting: Waiting) -> None:
    """Styles may overlap, but a box cannot outlast the box that it began in."""
    for mark in BOXES:
        while waiting[mark] and waiting[mark][-1][0] > start:
            waiting[mark].pop()

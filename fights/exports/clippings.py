"""Pieces of a fight to copy, for each place that they may be pasted."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from fights.exports.dialects import BBCode, Discord, PhpBB
from fights.exports.text import Scribe
from fights.models import Fight, Post


class Clipping(NamedTuple):
    label: str
    text: str


Sections = dict[str, list[Clipping]]  # by the dialect's name


def of_post(post: Post) -> Sections:
    def clip(scribe: Scribe) -> Iterator[Clipping]:
        yield Clipping("The post", scribe.post(post))
        if post.standing:
            yield Clipping("The status block", scribe.status(post.standing))
            for seat, status in zip(post.fight.cast, post.standing.fighters, strict=True):
                yield Clipping(f"{seat} in one line", scribe.one_line(post, seat.number, status))

    return _in_each_dialect(post.fight, clip)


def of_sheets(fight: Fight) -> Sections:
    def clip(scribe: Scribe) -> Iterator[Clipping]:
        return (Clipping(f"{seat}’s sheet", scribe.sheet(seat)) for seat in fight.cast if not seat.is_open)

    return _in_each_dialect(fight, clip)


def _in_each_dialect(fight: Fight, clip: Callable[[Scribe], Iterator[Clipping]]) -> Sections:
    sections = {
        dialect.name: [
            part for label, text in clip(Scribe(dialect, fight)) for part in _numbered(label, dialect.pastes(text))
        ]
        for dialect in (BBCode(), Discord(), PhpBB())
    }
    only_for_phpbb = [clipping for clipping in sections.pop(PhpBB.name) if clipping not in sections[BBCode.name]]
    return sections | ({PhpBB.name: only_for_phpbb} if only_for_phpbb else {})


def _numbered(label: str, parts: list[str]) -> Iterator[Clipping]:
    for number, text in enumerate(parts, start=1):
        yield Clipping(f"{label}, part {number} of {len(parts)}" if len(parts) > 1 else label, text)

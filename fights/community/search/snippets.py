"""The stretch of a text that shows why it was found."""

from bisect import bisect_left
from html import escape
from typing import NamedTuple

from django.utils.safestring import SafeString, mark_safe

from fights.community.search.queries import Phrase
from fights.community.search.words import words_in

LENGTH, LEAD_IN = 200, 60  # characters, give or take a word


class Mark(NamedTuple):
    start: int
    end: int
    phrase: Phrase


class Snippet:
    def __init__(self, text: str, phrases: list[Phrase]) -> None:
        self.text = " ".join(text.split())
        self.words = words_in(self.text)
        self.plain = [word.plain for word in self.words]
        first_words = {phrase[0] for phrase in phrases}
        self.marks = [
            Mark(self.words[index].start, self.words[index + len(phrase) - 1].end, phrase)
            for index, word in enumerate(self.plain)
            if word in first_words
            for phrase in set(phrases)
            if tuple(self.plain[index : index + len(phrase)]) == phrase
        ]
        self.found = {mark.phrase for mark in self.marks}

    @property
    def html(self) -> SafeString:
        start, end = self._best_stretch()
        pieces, reached = ["… " if start else ""], start
        for first, last in self._marked_between(start, end):
            pieces += [self._escaped(reached, first), f"<mark>{self._escaped(first, last)}</mark>"]
            reached = last
        end = max(end, reached)
        return mark_safe("".join([*pieces, self._escaped(reached, end), " …" if end < len(self.text) else ""]))

    def _best_stretch(self) -> tuple[int, int]:
        """The one in which all the phrases come closest together."""
        if len(self.text) <= LENGTH:
            return 0, len(self.text)
        latest: dict[Phrase, int] = {}
        spreads = []
        for mark in self.marks:
            latest[mark.phrase] = mark.start
            if len(latest) == len(self.found):
                spreads.append((mark.start - min(latest.values()), min(latest.values())))
        _, first = min(spreads, default=(0, 0))
        starts, ends = [word.start for word in self.words], [word.end for word in self.words]
        start = starts[bisect_left(starts, first - LEAD_IN)] if first > LEAD_IN else 0
        end = max((each for each in ends if each <= start + LENGTH), default=start + LENGTH)
        return start, len(self.text) if len(self.text) <= start + LENGTH else end

    def _marked_between(self, start: int, end: int) -> list[tuple[int, int]]:
        """Marks that touch, or have only a space between them, become one."""
        joined: list[tuple[int, int]] = []
        for mark in (each for each in self.marks if start <= each.start < end):
            if joined and not self.text[joined[-1][1] : mark.start].strip():
                joined[-1] = joined[-1][0], max(joined[-1][1], mark.end)
            else:
                joined.append((mark.start, mark.end))
        return joined

    def _escaped(self, start: int, end: int) -> str:
        return escape(self.text[start:end], quote=False)

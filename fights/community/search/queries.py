"""What was typed in the search box. Only double quotes mean anything, so nothing typed can be an error."""

import re

from fights.community.search.words import pairs_of, plain_words

MOST_WORDS = 32
LONGEST_QUERY = 1_000
QUOTE = re.compile('["“”„‟«»「」『』＂]')

Phrase = tuple[str, ...]


class Query:
    """A text matches if it has every one of the `phrases`. Outside quotes, a phrase is what lies between spaces."""

    def __init__(self, typed: str) -> None:
        self.phrases: list[Phrase] = []
        self.is_cut_short = len(typed) > LONGEST_QUERY
        room, stretches = MOST_WORDS, QUOTE.split(typed[:LONGEST_QUERY])
        for index, stretch in enumerate(stretches):
            for words in map(plain_words, [stretch] if index % 2 else stretch.split()):
                self.is_cut_short |= len(words) > room
                if kept := words[:room]:
                    self.phrases.append(tuple(kept))
                    room -= len(kept)
        self.has_quotes = len(stretches) > 1

    @property
    def terms(self) -> list[str]:
        return [term for phrase in self.phrases for term in pairs_of(phrase) or phrase]

    @property
    def terms_side_by_side(self) -> list[str]:
        """Those of a text in which the phrases come just as they were typed. Empty if that asks for nothing more."""
        if self.has_quotes or len(self.phrases) < 2:
            return []
        return pairs_of([word for phrase in self.phrases for word in phrase])

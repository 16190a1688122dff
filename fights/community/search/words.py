"""Text as it is compared: in words, without case, accents or punctuation, and the same on either database.

Each pair of neighbours is a term too. So a phrase of common words is as quick to find as a rare word, and so is a
word of Chinese, where every character counts as one. Terms are stored: a change here needs the index made again.
"""

import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import regex

from fights.prose.characters import EMOJI_FINISH, UNSPACED

LONGEST_WORD = 40
APOSTROPHES = r"[\u02b9-\u02bf]"  # which Unicode counts as letters
JOINERS = r"\xad\u200c\u200d\u2060"
LETTER = rf"[[\p{{Letter}}\p{{Mark}}\p{{Number}}{JOINERS}]--{UNSPACED}--{EMOJI_FINISH}--{APOSTROPHES}]"
WORD = regex.compile(rf"{LETTER}+|(?={UNSPACED})\X", regex.VERSION1)
IGNORED = regex.compile(
    rf"""
      [^\p{{Letter}}\p{{Mark}}\p{{Number}}] | {APOSTROPHES} | \p{{Default_Ignorable_Code_Point}}
    | \p{{Block=Combining_Diacritical_Marks}}
    | [\u0591-\u05c7\u0640\u064b-\u065f\u0670]  # the vowels that Hebrew and Arabic may leave out
    """,
    regex.VERBOSE,
)
WITHOUT_STROKES = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe"})


class Word(NamedTuple):
    plain: str
    start: int
    end: int


def words_in(text: str) -> list[Word]:
    return [Word(plain, *found.span()) for found in WORD.finditer(text) if (plain := _plain(found[0]))]


def plain_words(text: str) -> list[str]:
    return list(filter(None, map(_plain, WORD.findall(text))))


def pairs_of(words: Sequence[str]) -> list[str]:
    return [f"{first}_{second}" for first, second in pairwise(words)]


def terms_of(texts: Iterable[str]) -> list[str]:
    every = (term for words in map(plain_words, texts) for term in (*words, *pairs_of(words)))
    return list(dict.fromkeys(every))


@lru_cache(maxsize=20_000)
def _plain(word: str) -> str:
    unfolded = unicodedata.normalize("NFKD", word[: 4 * LONGEST_WORD]).casefold()
    return unicodedata.normalize("NFC", IGNORED.sub("", unfolded)).translate(WITHOUT_STROKES)[:LONGEST_WORD]

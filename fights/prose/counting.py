"""How many words a text has. static/js/words.js counts the same way, as the writer types."""

import re

import regex

from fights.prose.characters import WORD_PART
from fights.prose.marks import BOXES, TAGS
from fights.prose.tags import TAG

TAG_NAME = re.compile(rf"(?=\[/?([a-zA-Z]+)){TAG}")
ADDRESS = re.compile(r"(?:https?://|\bwww\.)\S+", re.IGNORECASE)
WORD = regex.compile(
    rf"""
      (?: {WORD_PART} | \p{{Hangul}} )++ (?: (?: ['’._] | (?<=\d),(?=\d) ) (?: {WORD_PART} | \p{{Hangul}} )++ )*+
    # Where a script has no spaces, the page asks the browser's dictionary. These are a word's usual lengths.
    | [\p{{Han}}\p{{Hiragana}}\p{{Katakana}}ー]{{1,2}}
    | [\p{{Tibetan}}\p{{Line_Break=Complex_Context}}]{{1,4}}
    """,
    regex.VERBOSE,
)


def count_words(text: str) -> int:
    """Tags are no words, and an address is one."""
    untagged = TAG_NAME.sub(lambda tag: " " if TAGS[tag[1].lower()] in BOXES else "", text)
    return len(WORD.findall(ADDRESS.sub(" address ", untagged)))

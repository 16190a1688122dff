"""Characters that need care: line ends, blanks, and the edges of words."""

import re
from typing import Any

ZERO_WIDTH_SPACE = "\u200b"  # breaks up a mention, unseen
QUOTES = {'""', "''", "“”", "‘’"}

PARAGRAPH_END = re.compile(r"[\f\u2029]")
OTHER_LINE_END = re.compile(r"\r\n?|[\v\x85\u2028]")
UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufeff]")  # controls, but for tab and line feed
BLANK = re.compile(r"[\s\u200b]*")

# In these scripts a word can end at any letter. Korean has spaces, but joins its particles to the word before.
UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}ー\p{Hangul}\p{Tibetan}\p{Line_Break=Complex_Context}]"
EMOJI_FINISH = r"[\ufe0f\u20e3]"
WORD_PART = rf"(?:(?!{UNSPACED}|{EMOJI_FINISH})[\p{{Letter}}\p{{Mark}}\p{{Number}}])"


def any_case(word: str) -> str:
    """A pattern for `word`. The ignore-case flag would also take ſ for s, and İ for i."""
    return "".join(f"[{letter}{letter.upper()}]" for letter in word)


def typed_lines(text: str) -> list[str]:
    """The lines of `text`, whichever program ended them."""
    if text.isprintable():
        return [text]
    return UNPRINTABLE.sub("", OTHER_LINE_END.sub("\n", PARAGRAPH_END.sub("\n\n", text))).split("\n")


def is_blank(text: str) -> bool:
    return BLANK.fullmatch(text) is not None


def split_margins(text: str) -> tuple[str, str, str]:
    """The white space before, what it surrounds, and the white space after."""
    rest = text.lstrip()
    middle = rest.rstrip()
    return text.removesuffix(rest), middle, rest.removeprefix(middle)


def backslash_before(found: Any) -> str:
    """For `sub`, which would look a template up again at every call."""
    return f"\\{found[0]}"


def backslash_after(found: Any) -> str:
    return f"{found[0]}\\"

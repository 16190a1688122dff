"""Names as they are compared, since people type each other's loosely."""

import unicodedata

import regex

ACCENTS = regex.compile(r"[\p{Block=Combining_Diacritical_Marks}\p{Default_Ignorable_Code_Point}]")
SPACING = regex.compile(r"[\s\p{P}`]")
LONGEST_PLAIN_NAME = 400  # one character can unfold into 18, and an index takes only so many


def plain(name: str) -> str:
    """Without case, accents, spaces or punctuation, unless that is all there is to it.

    Each player's is stored, so a change here needs a migration.
    """
    letters = ACCENTS.sub("", unicodedata.normalize("NFKD", name).casefold())
    return (SPACING.sub("", letters) or letters)[:LONGEST_PLAIN_NAME]

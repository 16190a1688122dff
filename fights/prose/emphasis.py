"""Tells the stars and underscores that are marks from those in faces, dividers and censored words."""

import re
from functools import lru_cache

import regex

from fights.prose.characters import QUOTES, WORD_PART
from fights.prose.marks import STAR, TWO_STARS, TWO_UNDERSCORES, UNDERSCORE

EMPHASIS = {
    **{"*": (STAR,), "**": (TWO_STARS,), "***": (STAR, TWO_STARS)},
    **{"_": (UNDERSCORE,), "__": (TWO_UNDERSCORES,), "___": (UNDERSCORE, TWO_UNDERSCORES)},
}
IN_WORD = regex.compile(WORD_PART)
ENCLOSURES = {"()", "[]", *QUOTES}  # stars alone in these are a footnote, a bullet or a bleep
EYES = "^-~;><@=+°¬•"
ORNAMENTS = "~-=+•·"
STARTS_NO_WORD = ",:;･ﾟ°"

# Each of these matches from a run's first character.
NO_MARK = re.compile(
    r"""
      \* (?<![\w*]\*) (?!\.\.) [-_^.,~=<>;+•·¨:]++ \* (?![\w*])          # *_* and *^.^*
    | \* (?<=\(\*) (?=[^*]{0,4}[\^´`▽≧ﾟ゜・∀]) [^\s*()]{1,5} \* (?=\))   # (*^o^*)
    | \* \ufe0f? \u20e3                                                 # the key with a star on it
    | _ (?: (?<=\\_) \( | \(:3 ) [^()]{1,5} \) _                        # the arms of a shrug
    | \* (?<!\w\*) \*{0,2}                                              # ***ing and ***hole
      (?: (?:u?ck|(?<=\*\*\*)hole) (?:s|ed|ers?|ing)? | (?<=\*\*) (?:ing|in['’]|ed|ers?) | ss | tch ) (?![\w*])
    | \* (?<=[\s"“(][fF]\*) \*{1,2} (?!\*)                              # f**
    | \* (?<=[\s"“(][sbcdp]\*) \*\* (?!\*)                              # s***
    | \* (?<=[\s"“(](?:[sS]h|[fF]u)\*) \*{1,2} (?!\*)                   # sh**
    """,
    re.VERBOSE,
)
# A line of symbols, unless it is speech, or one thing between two marks.
DIVIDER = re.compile(r"""(?![*_]++[^*_]++[*_]++\s*$)(?:(?!\.\.)[^\w\[\]()|!?…"“”]|_)++""")


@lru_cache(maxsize=1024)
def is_in_word(character: str) -> bool:
    return IN_WORD.match(character) is not None


@lru_cache(maxsize=4096)
def edges(before: str, symbol: str, after: str) -> tuple[bool, bool]:
    """Whether a run of `symbol` between these two characters may open, and whether it may close."""
    if before == "\\" or before + after in ENCLOSURES or (before == after and before in ORNAMENTS):
        return False, False
    if symbol == "_" and (before == after or (before in EYES and after in EYES)):
        return False, False
    starts_word = not (after.isspace() or after in STARTS_NO_WORD or is_in_word(before))
    return starts_word, not (before.isspace() or is_in_word(after))

"""The many ways to type the same letter, name or number."""

import unicodedata
from collections.abc import Iterable
from functools import lru_cache

import regex

MINUS = "\N{MINUS SIGN}"
LOOKALIKES = {"’": "'", "‘": "'", "“": '"', "”": '"', "«": '"', "»": '"', "、": ",", "。": ".", "×": "x", "➖": MINUS}

COUNTING = "zero one two three four five six seven eight nine ten eleven twelve"
ROMAN = "i ii iii iv v vi vii viii ix x"
SPELLED_OUT = {
    word: value for first, words in enumerate((COUNTING, ROMAN)) for value, word in enumerate(words.split(), first)
}

# Fractions are matched whole, so that 8.5 is refused and never read as 8.
DIGITS = r"(?:\d++(?:[.,⁄]\d++| ?\p{No}| \d[/⁄]\d(?!\d))?|(?<![\w.])\.\d++|\p{No})"
WORD_NUMBER = rf"(?<!\p{{L}})(?:{COUNTING.replace(' ', '|')}|[ivx]{{1,5}})(?![\p{{L}}'])"
LEVEL = r"(?:level|lvl|lv|rank|l(?=\d))[ .:]*+"
UNIT = r"(?: ?(?:points?|pts?|dice|die|d)\b)?"
NOTHING = r"(?:none|nothing|nil|n/a|no|tb[acd]|-++(?= *+(?:$|[,;|])))(?: yet)?(?! ?\w)"

compiled = lru_cache(maxsize=512)(regex.compile)


def folded(text: str) -> str:
    """Lower case, plain digits and one kind of dash. Each character keeps its place, so a match can quote `text`."""
    return "".join(map(_folded_character, text))


def squashed(text: str) -> str:
    """Only the letters and digits: "Self-assure" and "self_assure" are one name."""
    return "".join(filter(str.isalnum, folded(text)))


def any_of(names: Iterable[str]) -> str:
    """A pattern for these names in folded text, the longest first, however their words are joined."""
    words = {tuple(regex.findall(r"[^\W_]+", folded(name))) for name in names} - {()}
    longest_first = sorted(words, key=lambda each: (-len("".join(each)), each))
    choices = "|".join("[ _'-]?".join(each) for each in longest_first) or "(?!)"
    return rf"(?<!\p{{L}})(?>(?:{choices})(?!\p{{L}}|'s))"


def whole_number(text: str) -> int | None:
    if whole := regex.fullmatch(r"(\d{1,9})(?:\.00?)?", text):
        return int(whole[1])
    return SPELLED_OUT.get(text)


def half_number(text: str) -> int | float | None:
    """A whole number, or one that ends in a half."""
    half = regex.fullmatch(r"(\d{0,9})(?:[.,]50?| ?½| 1[/⁄]2)", text)
    return int(half[1] or 0) + 0.5 if half else whole_number(text)


@lru_cache(maxsize=4096)
def _folded_character(character: str) -> str:
    category = unicodedata.category(character)
    if category == "Pd":
        return "-"
    if category == "Nd":
        return str(unicodedata.digit(character))
    if category == "No":  # or 3² would become 32
        return character
    if small_capital := regex.fullmatch(r"LATIN LETTER SMALL CAPITAL (\w)", unicodedata.name(character, "")):
        return small_capital[1].lower()
    plain = LOOKALIKES.get(character) or unicodedata.normalize("NFKC", character).lower()
    return plain if len(plain) == 1 else character

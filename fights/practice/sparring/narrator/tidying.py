"""A model's reply is untrusted. What is kept of it is plain sentences: no marks, links, signs or figures."""

from collections.abc import Sequence

import regex

from fights.practice.sparring.narrator.server import NoWords, Reply
from fights.prose import to_plain

LONGEST_READ = 10_000  # characters
SHORTEST_ECHO = 10  # letters
THINKING = regex.compile(r"\A.*</think>|<think>.*", regex.DOTALL)
REFUSAL = regex.compile(
    r"""\bas\ an\ AI\b | \blanguage\ model\b
    | \bI(?:\ can(?:no|['’])t | \ won['’]t | (?:\ a|['’])m\ (?:unable|not\ able)\ to)
      \ (?: (?:help|assist)(?:\ you)?\ with | [^.\n]{0,60}\b(?:request|content|role-?play)\b )""",
    regex.IGNORECASE | regex.VERBOSE,
)
NOT_PROSE = regex.compile(r"[\p{Symbol}\p{Bidi_Control}\p{Variation_Selector}*_#\[\]⟦⟧]|\({2,}|\){2,}")
HEADING = regex.compile(r"^\s*#.*", regex.MULTILINE)
NOT_STORY = regex.compile(r"\p{Number}|://|www\.|\breferee\b", regex.IGNORECASE)
OFFICIALS = ("referee", "the referee", "gm", "game master", "narrator", "system", "result", "roll", "ooc")
LABEL = regex.compile(r"\s*([^:：\n]{1,100}?)(?: wrote|['’]s post)?[:：]\s*")
SENTENCE_END = r"\p{Sentence_Terminal}…"
CLOSERS = r"\p{Quotation_Mark}\p{Close_Punctuation}"
SENTENCE = regex.compile(rf".+?(?:[{SENTENCE_END}]++[{CLOSERS}]*+(?:\s+|(?<![.!?]))|$)")
FINISHED = regex.compile(rf"[{SENTENCE_END}][{CLOSERS}]*\s*$")


def tidied(reply: Reply, *, longest: int, names: Sequence[str], briefing: str) -> str:
    """`names` is the player's fighter, then the partner's. Raises `NoWords` if nothing is fit to post."""
    text = THINKING.sub("", reply.text)[:LONGEST_READ]
    if REFUSAL.search(text):
        raise NoWords("it refused")
    lines = NOT_PROSE.sub("", to_plain(HEADING.sub("", text), story_only=True)).splitlines()
    paragraphs = [SENTENCE.findall(line) for line in _own_lines(lines, names)]
    if reply.was_cut_off and paragraphs and not FINISHED.search(paragraphs[-1][-1]):
        paragraphs[-1].pop()
    kept, heard = "", _letters(briefing)
    for paragraph in paragraphs:
        wanted = (each for each in paragraph if _is_story(each, names) and not _is_an_echo(each, heard))
        for place, sentence in enumerate(wanted):
            longer = kept + sentence if place else f"{kept.rstrip()}\n\n{sentence}".lstrip()
            if len(longer) > longest:
                return _checked(kept)
            kept = longer
    return _checked(kept)


def _own_lines(lines: Sequence[str], names: Sequence[str]) -> list[str]:
    """A model may go on with the script that it was shown, and speak for the player or the referee."""
    theirs, own = (name.casefold() for name in names)
    kept = []
    for line in lines:
        label = LABEL.match(line)
        speaker = label[1].casefold() if label else None
        if speaker == theirs:
            break
        if speaker not in OFFICIALS:
            kept.append(" ".join(line[label.end() if label and speaker == own else 0 :].split()))
    return list(filter(None, kept))


def _is_story(sentence: str, names: Sequence[str]) -> bool:
    """In any language, a roll or a score has a number in it. So may a name."""
    for name in sorted(names, key=len, reverse=True):
        sentence = sentence.replace(name, "")
    return not NOT_STORY.search(sentence)


def _is_an_echo(sentence: str, heard: str) -> bool:
    """A small model often says the player's words back, or its own instructions."""
    letters = _letters(sentence)
    return len(letters) >= SHORTEST_ECHO and letters in heard


def _letters(text: str) -> str:
    return "".join(filter(str.isalpha, text.casefold()))


def _checked(text: str) -> str:
    if not any(map(str.isalpha, text)):
        raise NoWords("its reply had no prose")
    return text.strip()

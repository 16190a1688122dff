"""The English that surrounds a sheet on a forum, whatever the ruleset: profile labels, headings and remarks."""

import regex

from rulesets.pasted.spelling import compiled, folded


def _one_of(words: str) -> str:
    return rf"(?<![\w'])(?:{'|'.join(words.split())})(?![\w'])"


# A line is left out whenever its label is not the sheet's. These only settle what could be read in two ways.
PROFILE_LABEL = _one_of(
    """age alias(?:es)? alignment biography birthday class dislikes eyes family fears? flaws gender goals? hair height
    history hobbies likes misc nicknames? notes? occupation ooc other personality player pronouns quotes? race
    relationships sex species story strengths theme trivia weakness(?:es)? weight wishlist"""
)
SECTION_WORD = _one_of(
    """a abilities and app application attributes base basics? battle bio card char character combat core creation data
    details duel entry fighter fighting form general ic identity info information introduction main my new oc of
    overview personal physical profile registration rp section sheet sign stats submission summary template the up
    wip equipment gear inventory items languages extras? vital statistics"""
)
NOT_TAKEN = _one_of("banned former future later next old planned plans previous unlockable upcoming wanted wishlist")
PLAYERS_SECTION = _one_of("ooc player roleplayer writer you")
SENTENCE_WORD = _one_of(
    r"""i(?=\ (?!\w+\ [ivx\d]+\b)\p{L}) i'\w+ me my we our you your s?he s?he's him his her hers it it's they their them
    this that here here's (?:is|are)(?!\W*\d) was were has(?!\W*\d) had would could never but when because""".replace(
        r"\ ", r"\x20"
    )
)
COURTESY = _one_of(
    r"""hi hello hey greetings thanks thank thx ty cheers regards enjoy please feedback hope(?=\x20\w+\x20) bye
    edit(?:ed)? p\.?s sent(?=\x20from) posted let(?=\x20me) (?:good|have)\x20(?:luck|fun) looking(?=\x20forward)"""
)
UNIT_OF_MEASURE = r"(?:kgs?|kilo\w*+|lbs?|pounds?|st|stones?|ton(?:ne)?s?|mph|km/h)\b"
MEASURE = rf"\d[\d.,]*+\+? ?{UNIT_OF_MEASURE}(?! ?:| \d++(?:$|[ ,;/]++\p{{L}}))"
ANY_LABEL = r"\p{L}[\p{L}'./&()-]*+(?: [\p{L}'./&()-]++){0,3}? ?:"
LONGEST_PHRASE = 8  # words


def is_sentence(text: str) -> bool:
    """Whether it reads as something said, and not as a name or an entry. An explanation after it does not count."""
    head = regex.split(r"(?<=\w)(?::| \p{Pd} | ?[(\[]| [\"“])", text, maxsplit=1)[0]
    if compiled(rf"\W*+{COURTESY}").match(folded(head)):
        return True
    return bool(compiled(SENTENCE_WORD).search(folded(head)) and regex.search(r"(?<![\w'’])\p{Ll}", head))


def is_remark(text: str) -> bool:
    """Whether a line with no label is too wordy, or too much like talk, to be a name or an item of a list."""
    head = regex.split(r"(?<=\w)(?::| \p{Pd} | ?\()", text, maxsplit=1)[0]
    is_talk = regex.search(r'[!?]\W*+$|^"[^"]* [^"]* [^"]*"|(?: \S+){3}\w\w\.+$', folded(head))
    return bool(is_talk) or len(head.split()) > LONGEST_PHRASE or is_sentence(text)


def is_signature(text: str) -> bool:
    return bool(compiled(rf"\W*+{COURTESY}|~ ?\w[^~]*+$").match(folded(text)))


def has_profile_label(text: str) -> bool:
    return bool(compiled(rf"\W*+{PROFILE_LABEL}(?! ?\p{{L}})").match(folded(text)))


def is_section(text: str) -> bool:
    """Whether it is only a heading such as "Basic data" or "Personality"."""
    return bool(compiled(rf"(?:\W*+(?:{SECTION_WORD}|{PROFILE_LABEL}))++\W*+").fullmatch(folded(text)))

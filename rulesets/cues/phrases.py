"""Finding a phrase in a clause, in any tense.

In a phrase, `a/b` is either word, `..` is up to four words of any kind, and a word in capitals is one of a class.
"""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache

WORD = re.compile(r"[^\W_]+(?:['’][^\W\d_]+)?")
GAP = frozenset[str]()
LONGEST_GAP = 4
PAST_TENSES = """beat:beaten bend:bent bind:bound bite:bit break:broke bring:brought catch:caught cling:clung
    come:came dig:dug dive:dove draw:drew drive:drove fall:fell flee:fled fling:flung fly:flew foot:feet get:got
    give:gave go:went hang:hung hide:hid hold:held keep:kept kneel:knelt knife:knives leap:leapt make:made rise:rose
    run:ran send:sent shake:shook shoot:shot sink:sank sit:sat slide:slid spin:spun spit:spat spring:sprang
    stand:stood stick:stuck strike:struck sweep:swept swing:swung take:took tear:tore tell:told think:thought
    throw:threw tooth:teeth weave:wove withstand:withstood"""
IRREGULAR = dict(pair.split(":") for pair in PAST_TENSES.split())

Phrase = Sequence[frozenset[str]]


def plain(word: str) -> str:
    return word.lower().replace("’", "'")


@lru_cache(maxsize=4096)
def inflections(verb: str) -> frozenset[str]:
    """Generous: a form that is not English is never typed, and does no harm."""
    if len(verb) < 3 and verb != "go":
        return frozenset([verb])
    stems = {verb, verb + verb[-1], verb.removesuffix("e"), re.sub("y$", "i", verb)}
    regular = {stem + ending for stem in stems for ending in ("ed", "ing")}
    return frozenset({verb, f"{verb}s", re.sub("y$", "i", verb) + "es", IRREGULAR.get(verb, verb), *regular})


def any_form(words: str) -> frozenset[str]:
    return frozenset(form for word in words.split() for form in inflections(word))


def phrase(written: str, classes: Mapping[str, str]) -> Phrase:
    return [
        GAP if part == ".." else any_form(" ".join(classes.get(each, each) for each in part.split("/")))
        for part in written.split()
    ]


def places(wanted: Phrase, words: Sequence[str], start: int) -> list[int] | None:
    """Where each word of the phrase is, if it begins at `start`."""
    if not wanted:
        return []
    if not wanted[0]:
        tries = (places(wanted[1:], words, start + skipped) for skipped in range(LONGEST_GAP + 1))
        return next((found for found in tries if found is not None), None)
    if start < len(words) and words[start] in wanted[0] and (rest := places(wanted[1:], words, start + 1)) is not None:
        return [start, *rest]
    return None

"""A post as clauses, and which of their words tell what the writer's own fighter does."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field

from rulesets.cues.phrases import WORD, any_form, plain

OUT_OF_CHARACTER = re.compile(
    r"(?<!\w)\(\(.*?(?:\)\)|\n\n|\Z)|\[(ooc|quote)\b[^\]\n]{0,80}\].*?(?:\[/\1\]|\Z)|[(\[]ooc\b[^)\]\n]*"
    r"|^[ \t*_]{0,8}(?:>(?![_.:<])|//|/ooc\b|ooc\b)[^\n]*|\booc ?:[^\n]*",
    re.I | re.M | re.S,
)
MARKUP = re.compile(r"\[/?(?:[bius]|color|size|font|cent(?:er|re))(?:=[^\]\n]{0,40})?\]|https?://\S+", re.I)
TOKEN = re.compile(rf'(?P<speech>["“„«][^"“”»\n]*["“”»]?)|{WORD.pattern}|[.,;:!?\n—–…()]')

SENTENCE_ENDS = {*".!?\n…"}
PAUSES = {*",;:—–()", "and", "but", "then", "so", "yet"}
CONDITIONS = {"if", "unless", "whether", "whatever"}
SUBORDINATORS = {*CONDITIONS, "as", "while", "before", "after", "until", "when", "because", "who", "though"}
PERSONS = {
    form: person
    for person, forms in {
        "i": "i i'm i'll i've i'd im we we're my our",
        "you": "you you're you'll you've your u ur",
        "he": "he he's he'll he'd his",
        "she": "she she's she'll she'd her",
        "they": "they they're they'll their",
    }.items()
    for form in forms.split()
}
POSSESSIVES = {"my", "our", "your", "ur", "his", "her", "their"}
SUBJECTS = {form for form, person in PERSONS.items() if person != "you"} - POSSESSIVES
POINTERS = {"the", "that", "this", "its", "those", "each", "every"}
ARTICLES = {"a", "an", "another", "any"}
RECEIVING = any_form("dodge duck block parry avoid deflect evade expect sidestep absorb against from under")
INVITING = any_form("for dare want expect ask tell beg")
WATCHING = any_form("let see saw watch feel felt make")
UNDONE = {
    *("not", "never", "cannot", "without", "than", "no", "nor", "neither", "dont", "wont", "cant", "didnt", "doesnt"),
    *("could", "should", "would", "might", "almost", "nearly", "tempted", "urge"),
    *any_form("refuse consider wish remember pretend imagine"),
}
UNDONE_PAIRS = {("instead", "of"), *((think, word) for think in any_form("think") for word in ("of", "about"))}
AT_ONCE = any_form("hesitate hesitation warning time word pause choice delay")  # "I waste no time in grabbing you"


@dataclass
class Clause:
    typed: list[str]
    sentence: int
    is_spoken: bool = False
    opens_sentence: bool = False
    is_own: bool = True  # the writer's fighter is its subject
    person: str = "i"  # how the writer refers to that fighter
    words: list[str] = field(init=False)

    def __post_init__(self) -> None:
        self.words = [plain(word) for word in self.typed]

    def meant(self) -> Iterator[int]:
        """Where a word is neither denied nor only thought of."""
        undone = False
        for index, word in enumerate(self.words if self.is_own else ()):
            if not undone:
                yield index
            if word in UNDONE or word.endswith("n't") or tuple(self.before(index + 1, 2)) in UNDONE_PAIRS:
                undone = True
            elif word in AT_ONCE:
                undone = False

    def before(self, index: int, most: int) -> list[str]:
        return self.words[max(0, index - most) : index]

    def is_anothers(self, index: int, *, is_name: bool = False) -> bool:
        """As in "your wild punch", "I dodge a kick" and "I wait for you to swing". A name can follow "the"."""
        *_, third, second, last = ["", "", "", *self.before(index, 3)]
        if last == "to":
            return second in ("you", "him", "her", "them") and third in INVITING
        if last in ("you", "u") or (last in ("him", "her", "them") and second in WATCHING):
            return True
        if self._owns(last, is_name):
            return True
        if last in ARTICLES:
            return second in RECEIVING
        if second in ARTICLES:
            return third in RECEIVING
        return index > 2 and last not in ("with", "in", "by") and self._owns(second, is_name)

    def _owns(self, word: str, is_name: bool) -> bool:
        if word in POSSESSIVES:
            return PERSONS[word] != self.person
        return (word in POINTERS and not is_name) or (word.endswith("'s") and word not in (*PERSONS, "it's", "let's"))


def clauses(text: str, others: Collection[str] = ()) -> list[Clause]:
    """`others` are the words, in lower case, by which other fighters are named."""
    found = list(_split(MARKUP.sub("", OUT_OF_CHARACTER.sub(".", text))))
    narrated = [clause for clause in found if not clause.is_spoken]
    person, is_own = _person(narrated), True
    for clause in narrated:
        clause.person = person
        clause.is_own = _is_own(clause, others, so_far=is_own or clause.opens_sentence)
        if clause.words[0] not in SUBORDINATORS:  # "I duck as you swing, and kick"
            is_own = clause.is_own
        elif clause.opens_sentence:
            is_own = True
    return found


def own_words(text: str) -> Iterator[str]:
    """Leaves out speech, asides, what is denied, and what is the opponent's: "I dodge your wild punch"."""
    for clause in clauses(text):
        if not clause.is_spoken:
            yield from (clause.typed[index] for index in clause.meant() if not clause.is_anothers(index))


def _split(text: str) -> Iterator[Clause]:
    words: list[str] = []
    sentence, opens = 0, True
    for token in TOKEN.finditer(f"{text}\n"):
        word = plain(token[0])
        is_break = token["speech"] or word in SENTENCE_ENDS or word in PAUSES
        is_start = word in SUBORDINATORS or word in SUBJECTS
        if words and (is_break or (is_start and plain(words[-1]) not in SUBORDINATORS)):
            yield Clause(words, sentence, opens_sentence=opens)
            words, opens = [], False
        if token["speech"]:
            said = (WORD.findall(part) for part in re.split(r"[.,;:!?…—]", token["speech"]))
            yield from (Clause(part, sentence, is_spoken=True) for part in said if part)
            opens = True
        elif word in SENTENCE_ENDS:
            sentence, opens = sentence + 1, True
        elif not is_break:
            words.append(token[0])


def _person(narrated: Sequence[Clause]) -> str:
    """A post ends with its own fighter's attempt, so without an "I" the last to act is taken to be theirs."""
    if any(PERSONS.get(word) == "i" or word == "me" for clause in narrated for word in clause.words):
        return "i"
    firsts = [clause.words[0] for clause in reversed(narrated) if PERSONS.get(clause.words[0], "you") != "you"]
    subjects = [word for word in firsts if word in SUBJECTS] or firsts
    return PERSONS[subjects[0]] if subjects else ""


def _is_own(clause: Clause, others: Collection[str], *, so_far: bool) -> bool:
    first, *rest = clause.words
    if first in CONDITIONS:
        return False
    subject = rest[0] if first in SUBORDINATORS and rest else first
    if subject in PERSONS:
        return PERSONS[subject] == clause.person
    if subject.removesuffix("'s") in others:
        return False
    is_a_thing = subject in POINTERS or subject in ARTICLES or subject == "it"
    return "me" not in rest and not (is_a_thing and "my" in rest and "your" not in rest) and (so_far or is_a_thing)

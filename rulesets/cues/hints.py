"""What a post's words point to, most telling first: the names of what is on offer, and deeds."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rulesets.cues import Answers, Cues
from rulesets.cues.deeds import DECISIVE, WEIGHTS, Deed, broadening
from rulesets.cues.narration import Clause
from rulesets.cues.phrases import WORD, any_form, inflections, plain
from rulesets.cues.trials import Offer
from rulesets.cues.vocabulary import deed_at, deed_spoken
from rulesets.words import SEAT_MARK, named

NAMED = 10.0  # the weight of a name that is written as one
MENTIONED = DECISIVE + 0.1  # and of one in passing: "I hurl a fireball at you" says more than "hurl" does
FADING = 0.6  # for each later sentence that tells of a deed: a post says what happened, then what is tried next
NAMING = any_form("cast use summon invoke activate")


@dataclass(frozen=True)
class Hint:
    typed: str
    weight: float
    sentence: int
    choices: Sequence[Answers]  # the first that is legal is taken
    deed: Deed | None = None

    @property
    def is_name(self) -> bool:
        return self.weight == NAMED


class Reader:
    def __init__(self, cues: Cues, offers: Sequence[Offer], names: Sequence[str]) -> None:
        self.cues, self.offers = cues, offers
        self.everyday = any_form(cues.everyday)
        self.moves = cues.moves or _moves_by_label(offers)
        self.labels: dict[str, list[tuple[list[str], Offer]]] = defaultdict(list)
        for offer in offers:
            for first, *rest in _spellings(offer, names):
                for form in inflections(first):
                    self.labels[form].append((rest, offer))

    def hints(self, clauses: Sequence[Clause]) -> list[Hint]:
        found = [hint for each in clauses for hint in (self._spoken if each.is_spoken else self._narrated)(each)]
        sentences = sorted({hint.sentence for hint in found if hint.deed}, reverse=True)
        later = {sentence: min(count, 3) for count, sentence in enumerate(sentences)}
        found.reverse()  # of two that weigh the same, the later wins
        return sorted(found, key=lambda hint: FADING * later.get(hint.sentence, 0) - hint.weight)

    def _spoken(self, clause: Clause) -> Iterator[Hint]:
        """Speech counts only as a plea, a threat, or as the cry of a move's name."""
        said = " ".join(clause.typed)
        if deed := deed_spoken(clause.words):
            yield self._deed(deed, said, clause)
        for length, offer in self._labels_at(clause, 0):
            is_common = length == 1 and (clause.words[0] in self.everyday or deed_at(clause.words, 0))
            if length == len(clause.words) and not is_common and not SEAT_MARK.search(offer.names[0]):
                yield Hint(said, NAMED, clause.sentence, [offer.answers])

    def _narrated(self, clause: Clause) -> Iterator[Hint]:
        used: set[int] = set()
        for index in clause.meant():
            is_free = index not in used and not clause.is_anothers(index)
            deed, where = (is_free and deed_at(clause.words, index)) or (None, [index])
            used.update(where)
            if deed and deed is not Deed.NOTHING:
                yield self._deed(deed, " ".join(clause.typed[index : where[-1] + 1]), clause)
            if is_free and len(where) == 1 and (option := self.cues.option_by_verb.get(clause.words[index])):
                stats = [each.answers for each in self.offers if (each.path, each.value) == (self.cues.key, option)]
                yield Hint(clause.typed[index], 0, clause.sentence, stats)
            yield from self._names(clause, index, deed, opens_phrase=len(where) > 1)

    def _names(self, clause: Clause, index: int, deed: Deed | None, *, opens_phrase: bool) -> Iterator[Hint]:
        # Where a ruleset says nothing of itself, an option may well be a target: "I aim for your helm".
        is_aimed_at = not self.cues.moves and clause.before(index, 2)[:1] in (["at"], ["for"])
        if clause.is_anothers(index, is_name=True) and not is_aimed_at:
            return
        word = clause.typed[index]
        is_capitalised = word[0].isupper() and not (index == 0 and clause.opens_sentence)
        for length, offer in self._labels_at(clause, index):
            typed = " ".join(clause.typed[index : index + length])
            if SEAT_MARK.search(offer.names[0]):  # a fighter can be the target of a move, but suggests none
                if index:
                    yield Hint(typed, 0, clause.sentence, [{offer.path: offer.value}])
            elif length > 1 or is_capitalised or NAMING.intersection(clause.before(index, 2)):
                yield Hint(typed, NAMED, clause.sentence, [offer.answers])
            elif offer.is_required and not opens_phrase and plain(word) not in self.everyday:
                weight = WEIGHTS[deed] if deed else 0 if offer.path == self.cues.key else MENTIONED
                if deed or not deed_at([plain(word)], 0):  # or else it is someone else's deed
                    yield Hint(typed, weight, clause.sentence, [offer.answers])

    def _labels_at(self, clause: Clause, index: int) -> Iterator[tuple[int, Offer]]:
        """The longest come last, so that they are tried first."""
        for rest, offer in sorted(self.labels.get(clause.words[index], ()), key=lambda label: len(label[0])):
            if clause.words[index + 1 : index + 1 + len(rest)] == rest:
                yield 1 + len(rest), offer

    def _deed(self, deed: Deed, typed: str, clause: Clause) -> Hint:
        choices = next((self.moves[each] for each in broadening(deed) if each in self.moves), ())
        return Hint(typed, WEIGHTS[deed], clause.sentence, choices, deed)


def _spellings(offer: Offer, names: Sequence[str]) -> Iterator[list[str]]:
    for label in offer.names:
        words = WORD.findall(plain(named(label, names)))
        if words[1:] and words[0] in ("the", "a"):
            words = words[1:]
        if words:
            yield words
        if words[1:] and SEAT_MARK.fullmatch(label):
            yield from ([word] for word in words)


def _moves_by_label(offers: Sequence[Offer]) -> dict[Deed, list[Answers]]:
    """An option called Strike, or Raise your shield, is suggested by all the other ways to say that."""
    moves = defaultdict(list)
    for offer in (each for each in offers if each.is_required):
        words = WORD.findall(plain(offer.names[0]))
        if deed := next((found[0] for index in range(len(words)) if (found := deed_at(words, index))), None):
            moves[deed].append(offer.answers)
    for deed in (Deed.HEAVY_BLOW, Deed.PRECISE_BLOW, Deed.QUICK_BLOW, Deed.CHARGE):
        if deed in moves:
            moves.setdefault(Deed.ATTACK, moves[deed])
    return dict(moves)

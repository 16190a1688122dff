"""The move that a post describes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from rulesets.cues import Answers, Cues, Deed
from rulesets.cues.hints import Hint, Reader
from rulesets.cues.narration import clauses
from rulesets.cues.phrases import WORD, plain
from rulesets.cues.trials import Trials, is_forced
from rulesets.forms.fields import Field
from rulesets.ruleset import AnyRuleset, Json

MOST_READ = 150  # clauses, from the end: that is where a post says what is tried
MOST_TRIED = 24


@dataclass(frozen=True)
class Suggestion:
    move: Json  # what was chosen, with what the words add. It may leave questions open
    answers: Answers  # only what the words add, by each field's path. {} switches a group on
    words: str  # those that decided it, as they were typed


def suggested_move(
    ruleset: AnyRuleset, state: Json, seat: int, chosen: Json, text: str, names: Sequence[str] = ()
) -> Suggestion | None:
    """What `text` adds to the partial move `chosen`, for a seat that owes a move. None if it adds nothing.

    `chosen` holds only what the player picked themselves, and none of it is changed or made illegal. To keep a toggle
    off or an optional choice empty, give it as false or null. All that is suggested is legal as the fight stands.
    With the fighters' `names`, what another is said to do is left out, and one who is named can be the target.
    """
    others = {word for each in names for word in _words(each)} - {*_words("".join(names[seat : seat + 1])), "the", "a"}
    told = clauses(text, others)[-MOST_READ:]
    if not told:
        return None
    trials = Trials(ruleset, state, seat, chosen)
    hints = Reader(ruleset.guide.cues or Cues(), trials.offers(), names).hints(told)
    answers, fields, words = _follow(hints, trials)
    added = {path: value for path, value in _with_forced(answers, fields) if _put(chosen, path, value) != chosen}
    if not added:
        return None
    move = chosen
    for path, value in added.items():
        move = _put(move, path, value)
    return Suggestion(move, added, words)


def _follow(hints: Sequence[Hint], trials: Trials) -> tuple[Answers, dict[str, Field], str]:
    """The first hint that is legal makes the move. Others settle what it leaves open, and only a name adds an extra."""
    if plea := next((hint for hint in hints[:1] if hint.deed is Deed.PLEAD), None):
        hints = [plea]
    answers: Answers = {}
    fields: dict[str, Field] = {}
    words, tried = "", [answers]
    for hint in (*hints, *hints):  # a detail can be told before the move that it belongs to
        for choice in hint.choices:
            trial = {**choice, **answers}
            if trial in tried or len(tried) > MOST_TRIED or trial != {**answers, **choice}:
                continue
            tried.append(trial)
            taken = trials.taking(trial)
            if taken and (not answers or hint.is_name or all(taken[p].required for p in trial if p not in answers)):
                answers, fields, words = trial, taken, words or hint.typed
                break
    return answers, fields, words


def _with_forced(answers: Answers, fields: dict[str, Field]) -> Iterator[tuple[str, Any]]:
    """Adds the choices of one option that follow from the answers, such as the Strength of a Grab."""
    following = False
    for path, field in fields.items():
        if path in answers and not (is_forced(field) and len(answers) == 1):
            following = True
            yield path, answers[path]
        elif following and is_forced(field):
            yield path, field.value


def _put(move: Any, path: str, value: Any) -> Any:
    """A copy, with `value` at the path unless there is something there already."""
    if not path:
        return value if move is None else move
    key, _, rest = path.partition(".")
    if key == "0" and not isinstance(move, dict):
        first, *others = move or [None]
        return [_put(first, rest, value), *others]
    if isinstance(move, list):
        return [_put(row, rest, value) if str(index) == key else row for index, row in enumerate(move)]
    return {**(move or {}), key: _put((move or {}).get(key), rest, value)}


def _words(name: str) -> list[str]:
    return WORD.findall(plain(name))

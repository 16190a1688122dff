"""The move follows the story. A ruleset gives its `Cues`, and `suggestion.suggested_move` reads a post by them."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from rulesets.cues.deeds import Deed
from rulesets.cues.narration import own_words
from rulesets.cues.phrases import inflections

__all__ = ["Answers", "Cue", "Cues", "Deed", "inflections", "own_words"]

Answers = Mapping[str, Any]  # by each field's path, such as {"action": "attack", "attacks.0.with": "bolt"}


class Cue(NamedTuple):
    word: str  # as it was typed
    option: str


@dataclass(frozen=True)
class Cues:
    """What a ruleset adds to the labels in its prompt, which suggest their own options without any help.

    `verbs` has, for each option of the choice `key`, more words that suggest it, with spaces between.
    `moves` has, for a deed, the answers that would carry it out. The first that are legal are suggested.
    `everyday` lists labels that are also common words, and so count only where they are written as names.
    """

    key: str = ""
    verbs: Mapping[str, str] = field(default_factory=dict)
    moves: Mapping[Deed, Sequence[Answers]] = field(default_factory=dict)
    everyday: str = ""

    def last_in(self, text: str, options: Collection[object]) -> Cue | None:
        """The last of `verbs` wins, since a post tells what happened before it says what is tried next."""
        for word in reversed(list(own_words(text))):
            option = self.option_by_verb.get(word.lower())
            if option and option in options:
                return Cue(word, option)
        return None

    @cached_property
    def option_by_verb(self) -> dict[str, str]:
        return {form: key for key, verbs in self.verbs.items() for verb in verbs.split() for form in inflections(verb)}

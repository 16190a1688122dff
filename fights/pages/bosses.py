"""A boss brings their own house rules to the first seat of a challenge, and takes them away again.

They are filled in once, as the boss is chosen. After that the fields speak for themselves, as they do after a preset.
"""

from dataclasses import replace
from typing import Any

from characters.roster import Candidate
from fights.pages.move_inputs import as_typed, inputs_of
from rulesets import engine
from rulesets.forms import Form
from rulesets.forms.fields import PerSeat, walk
from rulesets.forms.posted import PostedAnswers
from rulesets.ruleset import AnyRuleset

PREFIX = "rules"


class BossRules:
    def __init__(self, rules: AnyRuleset, shown: Form, seats: int, last_chosen: Candidate | None = None) -> None:
        """`last_chosen` is the fighter for whom the page was drawn. A preset that was picked since holds no boss."""
        self.rules, self.shown, self.seats = rules, shown, seats
        holds_a_boss = last_chosen and last_chosen.is_a_boss and isinstance(shown.answers, PostedAnswers)
        self.boss_shown = last_chosen if holds_a_boss else None
        self.without_a_boss = self._redrawn(self._taken_away()) if self.boss_shown else shown

    def with_fighter(self, chosen: Candidate | None) -> Form:
        if not (chosen and chosen.is_a_boss):
            return self.without_a_boss
        if self.boss_shown and chosen.key == self.boss_shown.key:
            return self.shown
        return self._redrawn(self._taken_away() | self._inputs_of(chosen))

    def as_if_chosen(self, candidate: Candidate) -> Candidate:
        """Each is judged by the house rules that choosing them would give, or a boss could never be chosen."""
        return replace(candidate, options=self.with_fighter(candidate).values)

    def _taken_away(self) -> dict[str, Any]:
        """The boss's own numbers. What is for everyone stays."""
        inputs = self._inputs_of(self.boss_shown) if self.boss_shown else {}
        return {name: [] for name in inputs if name.endswith(".0")}

    def _inputs_of(self, boss: Candidate) -> dict[str, list[str]]:
        built_for, inputs = boss.character.built_for, {}
        for field in walk(self.shown.fields):
            if field.path in built_for and isinstance(field, PerSeat):
                inputs[f"{PREFIX}.{field.path}.0"] = as_typed(built_for[field.path])
            elif built_for.get(field.path, field.default) != field.default:
                inputs[f"{PREFIX}.{field.path}"] = as_typed(built_for[field.path]) or [""]
        return inputs

    def _redrawn(self, changes: dict[str, Any]) -> Form:
        answers = self.shown.answers
        if isinstance(answers, PostedAnswers):
            # Its rows are changed already.
            inputs = {name: texts for name, texts in answers.posted.items() if name not in ("add", "remove")}
        else:
            inputs = {name: texts or [""] for name, texts in inputs_of(self.shown.fields, PREFIX)}
        drafting = getattr(answers, "drafting", True)
        return engine.options_form(self.rules, PostedAnswers(inputs | changes, PREFIX, drafting=drafting), self.seats)

"""What the odds and the sparring partner can be told of any rulebook."""

from collections.abc import Iterator
from itertools import islice
from random import Random
from typing import TYPE_CHECKING, Any

from rulesets import engine
from rulesets.forms.answers import ABSENT, LeastAnswers
from rulesets.forms.fields import Choice, Field, Number, Picks, Text, Toggle
from rulesets.lookahead.every_move import answered_prompts
from rulesets.rulebook.play import effects, open_table
from rulesets.rulebook.play.health import health
from rulesets.rulebook.play.scope import Scope
from rulesets.rulebook.play.standing import tone
from rulesets.rulebook.play.state import State
from rulesets.rulebook.schema import Action, Step
from rulesets.rulebook.walking import every
from rulesets.ruleset import Json
from rulesets.sparring.candidates import MOST_IDEAS, any_move
from rulesets.table import Table
from rulesets.tactics import Tactics

if TYPE_CHECKING:
    from rulesets.rulebook.ruleset import Rulebook

MOST_ANSWERS_FOLLOWED = 8
AN_EFFECT = 0.03  # of a fighter's starting health
TONES = {"good": 1, "plain": 0, "bad": -1}


class RulebookTactics(Tactics[State]):
    nodes = 1_500

    def __init__(self, rules: "Rulebook") -> None:
        self.rules, self.book = rules, rules.book
        self.shunned_actions = [key for key, action in self.book.actions.items() if _gives_up(action)]

    def distances_from_defeat(self, state: State) -> list[Any]:
        return [health(Scope.of(self.book, state, seat)) for seat in range(len(state.fighters))]

    def clings_on(self, state: State) -> bool:
        return not state.result and not any(fighter.out for fighter in state.fighters)

    def awaits_reply(self, state: State) -> bool:
        return not state.result and (state.next.do == "respond" or bool(state.declared))

    def follow_through(self, state: State, table: Table) -> None:
        for _ in range(MOST_ANSWERS_FOLLOWED):
            if state.result or state.next.do != "respond":
                return
            form = engine.prompt(self.rules, state, state.next.me, LeastAnswers(self.rules.idle_action))
            self.rules.apply(state, state.next.me, form.clean(), table)

    def guess_sealed_moves(self, state: State, seat: int, random: Random) -> State | None:
        if not self.rules.is_sealed(state):
            return None
        guessed = engine.copied(state)
        others = [other for other in (*state.declared, *state.owing) if other != seat]
        guessed.owing, guessed.declared = [seat, *others], {}
        guessed.declared = {other: any_move(self.rules, guessed, other, random).move for other in sorted(others)}
        guessed.owing = [seat]
        return guessed

    def ideas(self, state: State, seat: int, *, farsighted: bool) -> Iterator[Json]:
        forms = islice(answered_prompts(self.rules, state, seat, _worth_trying), MOST_IDEAS)
        return (form.values for form in forms if form.ok)

    def promise(self, state: State, seat: int) -> float:
        worth = 0.0
        for other, fighter in enumerate(state.fighters):
            held = sum(TONES[tone(effect)] for effect in effects.on(Scope.of(self.book, state, other), other))
            worth += held * fighter.starting_health * (1 if fighter.side == state.fighters[seat].side else -1)
        return AN_EFFECT * worth


def _gives_up(action: Action) -> bool:
    steps = every(Step, action)
    leaves = any(step.draw or step.loses == "me" for step in steps)
    return leaves and not any(step.lose or step.gain or step.wins for step in steps)


def _worth_trying(field: Field) -> list[Any]:
    """Of a choice between stats, only the best. Of a number, its ends and its middle."""
    if field.key in open_table.EXTRAS:
        return [ABSENT]
    if isinstance(field, Picks):
        values = [option.value for option in field.available]
        return [values[: field.most] or ABSENT, values[: field.least] or ABSENT, values[-field.most :] or ABSENT]
    if isinstance(field, Choice):
        if field.initial is not None and field.key not in ("action", "target") and field.required:
            return [field.initial]
        values = [option.value for option in field.available]
        return values if field.required or field.default is not None else [ABSENT, *values]
    if isinstance(field, Toggle):
        return [ABSENT] if field.unavailable else [ABSENT, True]
    if isinstance(field, Number):
        return list(dict.fromkeys([field.high, (field.low + field.high) // 2, field.low]))
    return ["As written" if isinstance(field, Text) and field.required else ABSENT]

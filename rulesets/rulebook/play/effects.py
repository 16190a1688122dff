"""Effects: giving them, what they add to rolls, and when they wear off."""

from collections.abc import Callable

from rulesets.rulebook.play.rolls import Bonus, whole
from rulesets.rulebook.play.scope import Scope
from rulesets.rulebook.play.state import Held
from rulesets.rulebook.schema import Effect
from rulesets.words import who

LONGEST = 1_000  # turns or rounds
MOST_STACKS = 99


def on(scope: Scope, seat: int) -> list[Effect]:
    held = scope.state.fighters[seat].effects
    return [effect for key, effect in scope.book.effects.items() if key in held] if held else []


def give(scope: Scope, effect: Effect, seat: int) -> None:
    """Giving one again renews it. Its turns are those that begin from now on."""
    state, purpose = scope.state, f"for how long {effect.label} lasts"
    bearer, whose = state.fighters[seat], scope.me if effect.whose == "giver" else seat
    earlier = bearer.effects.get(effect.key)
    stacks = min(MOST_STACKS, earlier.stacks + 1) if earlier and effect.stacks else 1
    held = bearer.effects[effect.key] = Held(stacks, whose)
    if effect.turns:
        held.last_turn = state.fighters[whose].turns_begun + whole(scope, effect.turns, purpose, LONGEST)
    if effect.rounds:
        held.last_round = max(1, state.round) - 1 + whole(scope, effect.rounds, purpose, LONGEST)
    scope.table.tell("effect", f"{effect.label} takes hold on {who(seat)}{f' (×{stacks})' * (stacks > 1)}.", seat)


def remove(scope: Scope, effect: Effect, seat: int) -> None:
    if scope.state.fighters[seat].effects.pop(effect.key, None):
        scope.table.tell("note", f"{effect.label} ends for {who(seat)}.", seat)


def bonuses(scope: Scope, seat: int, roll: str) -> list[tuple[Effect, Bonus]]:
    held = scope.state.fighters[seat].effects
    changing = (effect for effect in on(scope, seat) if roll in effect.rolls)
    return [(effect, Bonus(effect.label, effect.rolls[roll], held[effect.key].stacks)) for effect in changing]


def wear_off(scope: Scope, is_over: Callable[[Effect, Held], bool]) -> None:
    for seat, fighter in enumerate(scope.state.fighters):
        for effect in on(scope, seat) if fighter.effects else ():
            if is_over(effect, fighter.effects[effect.key]):
                remove(scope, effect, seat)

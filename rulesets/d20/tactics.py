from collections.abc import Iterator, Sequence

from rulesets.d20.actions import ACTIONS
from rulesets.d20.conditions import CONDITIONS
from rulesets.d20.state import Fighter, State
from rulesets.ruleset import Json
from rulesets.tactics import Tactics

HP_A_POINT = 0.12  # +1 wins one more roll in twenty, and a roll is for two or three HP
ROLLS_WHILE_HELD = 3


class D20Tactics(Tactics[State]):
    shunned_actions = tuple(key for key, action in ACTIONS.items() if action.escapes)
    keeps_hp_on_fighters = True
    nodes = 5_000

    def awaits_reply(self, state: State) -> bool:
        return state.attempt is not None

    def ideas(self, state: State, seat: int, *, farsighted: bool) -> Iterator[Json]:
        attributes = state.fighters[seat].attributes

        def best(allowed: Sequence[str]) -> Sequence[str | None]:
            """With a close second for a change, unless the nodes are needed for looking ahead."""
            ranked = sorted(allowed, key=lambda each: -attributes[each])[: 1 if farsighted else 2]
            return [each for each in ranked if attributes[each] >= attributes[ranked[0]] - 1] or [None]

        if state.attempt:
            yield from (
                {"action": "resist", "attribute": each} for each in best(ACTIONS[state.attempt.action].resisted_with)
            )
            return
        for key, action in ACTIONS.items():
            if action.damage or (farsighted and (action.target_is or action.actor_is)):
                yield from ({"action": key, "attribute": each} for each in best(action.acts_with))
        yield {"action": "attack", "attribute": best(ACTIONS["attack"].acts_with)[0], "strong": True}

    def promise(self, state: State, seat: int) -> float:
        rolls_left = 2 * state.round_limit - state.turns if state.round_limit else ROLLS_WHILE_HELD
        mine, theirs = (_bonuses_ahead(state.fighters[each], rolls_left) for each in (seat, 1 - seat))
        return HP_A_POINT * (mine - theirs)


def _bonuses_ahead(fighter: Fighter, rolls_left: int) -> int:
    """What the fighter's conditions will add, over all the rolls that they last for."""
    total = 0
    for key, turns in fighter.conditions.items():
        condition = CONDITIONS[key]
        once = condition.used_up or len(condition.roles) == 1
        total += condition.bonus * min(rolls_left, 1 if once else 2 * turns if turns else ROLLS_WHILE_HELD)
    return total

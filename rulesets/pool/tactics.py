from collections.abc import Iterator

from rulesets.pool.state import State
from rulesets.ruleset import Json
from rulesets.tactics import Tactics

MOST_STATS = 2  # of those that tie, since each is weighed against every reply


class PoolTactics(Tactics[State]):
    keeps_hp_on_fighters = True
    rewards_foresight = False  # the most dice are nearly always the best move
    nodes = 5_000

    def clings_on(self, state: State) -> bool:
        return not state.result

    def awaits_reply(self, state: State) -> bool:
        return state.owed == "defend"

    def ideas(self, state: State, seat: int, *, farsighted: bool) -> Iterator[Json]:
        if state.owed == "narrate":
            return
        fighter = state.fighters[seat]
        to_hand = {
            stat: dice for stat, dice in fighter.stats.items() if not (state.fresh_stat and stat == fighter.stat)
        }
        biggest = sorted(stat for stat, dice in to_hand.items() if dice == max(to_hand.values()))
        for stat in biggest[:MOST_STATS]:
            yield {"action": state.owed, "stat": stat}
            if fighter.hp < fighter.starting_hp:
                yield {"action": state.owed, "stat": stat, "rest": True}

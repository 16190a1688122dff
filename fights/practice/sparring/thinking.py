"""The partner's choice of a move and its words. It runs in a worker, and is handed only what a spectator could know."""

from dataclasses import dataclass

from rulesets.phrases.blows import Entry
from rulesets.phrases.voice import Voice
from rulesets.ruleset import AnyRuleset, Json
from rulesets.sparring import choose_move


@dataclass(frozen=True)
class Situation:
    ruleset: AnyRuleset
    seat: int
    level: str
    opening: Json
    state: Json
    log: list[Entry]
    said: list[tuple[Json, str]]
    choice_seed: str  # it has nothing to do with the dice

    @property
    def voice(self) -> Voice:
        return Voice(self.ruleset, self.seat, self.opening, self.said, self.choice_seed)


def take_turn(now: Situation) -> tuple[Json, str]:
    earlier = [entry.move for entry in now.log if entry.seat == now.seat]
    move = choose_move(now.ruleset, now.state, (0, 1), now.seat, now.level, now.choice_seed, earlier)
    return move, now.voice.post(now.log, now.state, move)

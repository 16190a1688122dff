"""The partner's mind. It runs in a worker, and is handed nothing that a spectator could not work out."""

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
    whim: str  # seeds its own choices, and has nothing to do with the dice

    @property
    def voice(self) -> Voice:
        return Voice(self.ruleset, self.seat, self.opening, self.said, self.whim)


def take_turn(now: Situation) -> tuple[Json, str]:
    earlier = [entry.move for entry in now.log if entry.seat == now.seat]
    move = choose_move(now.ruleset, now.state, (0, 1), now.seat, now.level, now.whim, earlier)
    return move, now.voice.post(now.log, now.state, move)

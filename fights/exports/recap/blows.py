"""The biggest blow: the most that one move took from the meter that a fighter lives by, which is their first."""

from dataclasses import dataclass
from itertools import pairwise

from fights.exports.recap.history import Moment
from rulesets.rulings import is_a_turn
from rulesets.status import Meter
from rulesets.words import figure, who


@dataclass
class Blow:
    number: int
    seat: int
    before: Meter
    after: Meter

    @property
    def loss(self) -> int:
        return self.before.value - self.after.value

    def __str__(self) -> str:
        fall = f"from {figure(self.before.value)} to {figure(self.after.value)}"
        return f"{who(self.seat)} lost {self.loss} {self.after.label}, {fall}"


def biggest_blow(moments: list[Moment]) -> Blow | None:
    """Of equal blows, the last, when the most was at stake."""
    blows = [
        Blow(after.number, seat, before.meters[seat][0], meters[0])
        for before, after in _turns_that_stand(moments)
        for seat, meters in enumerate(after.meters)
    ]
    return max((blow for blow in blows if blow.loss > 0), key=lambda blow: (blow.loss, blow.number), default=None)


def _turns_that_stand(moments: list[Moment]) -> list[tuple[Moment, Moment]]:
    turns: list[tuple[Moment, Moment]] = []
    for before, after in pairwise(moments):
        if is_a_turn(after.move):
            turns.append((before, after))
        elif after.move["ruling"] == "take_back":
            turns.pop()
    return turns

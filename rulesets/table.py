from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from msgspec import UNSET

from rulesets.dice import Dice, Outcome, ScriptedDice, Throw
from rulesets.events import Arithmetic, Event, Kind
from rulesets.formulas.handful import Handful, Thrown
from rulesets.words import who


class Table:
    """What rule code is handed: dice to roll, and an audience to tell.

    A prompt that rehearses dice-free steps on a copy of the state uses a bare `Table()`.
    """

    listening = True  # whether events are wanted

    def __init__(self, dice: Dice | None = None) -> None:
        self.dice = dice or ScriptedDice()
        self.events: list[Event] = []
        self.attempts: dict[int, bool] = {}

    def roll(self, throws: Sequence[Throw], judge: Callable[..., Outcome]) -> Outcome:
        """Rolls the throws in order, and returns what `judge` makes of them.

        `judge` takes one `Rolled` for each throw, and must be pure. Rules see nothing of the dice but its
        outcome, so exact odds need follow only the outcomes that differ: keep them as few as the rule allows.
        """
        outcome, faces = self.dice.resolve(throws, judge)
        for throw, shown in zip(throws, faces, strict=True):
            arithmetic = Arithmetic(throw.sides, shown, list(throw.modifiers), throw.aim)
            self.events.append(Event("roll", f"{who(throw.seat)} {throw.purpose}", throw.seat, arithmetic))
        return outcome

    def throw(self, handful: Handful, *, singly: bool = False) -> Thrown:
        """For a formula, which reports its own dice."""
        return self.dice.throw(handful, singly=singly)

    def tell(self, kind: Kind, text: str, seat: int | None = None, *, stage: str = "") -> None:
        """`stage` names a big moment in a word or two, which the page sets large."""
        self.events.append(Event(kind, text, seat, stage=stage or UNSET))

    def attempted(self, seat: int, *, landed: bool) -> None:
        """Feeds the odds' chance to land. Where rules never call it, to land is to deal damage."""
        self.attempts[seat] = landed or self.attempts.get(seat, False)

    @contextmanager
    def folded(self, kind: Kind, seat: int | None = None) -> Iterator[Event]:
        """Gathers all that happens inside under one line. Set that line's `text` before leaving."""
        summary = Event(kind, "", seat)
        outer, self.events = self.events, summary.details
        try:
            yield summary
        finally:
            self.events = [*outer, summary]


class QuietTable(Table):
    """For trying a move out: nobody is listening, so no events are made."""

    listening = False
    rolls_made = 0

    def throw(self, handful: Handful, *, singly: bool = False) -> Thrown:
        self.rolls_made += 1
        return super().throw(handful, singly=singly)

    def roll(self, throws: Sequence[Throw], judge: Callable[..., Outcome]) -> Outcome:
        self.rolls_made += 1
        return self.dice.resolve(throws, judge)[0]

    def tell(self, kind: Kind, text: str, seat: int | None = None, *, stage: str = "") -> None:
        pass

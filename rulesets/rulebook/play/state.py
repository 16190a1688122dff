"""A fight under a rulebook. Nothing depends on the order of a dict's keys, which JSON need not keep.

Records hold these states, so a change of shape needs a new `Rulebook.revision` and an `upgrade`. What a move makes
many of is a `Struct`, which is quicker to make than a dataclass.
"""

from dataclasses import dataclass, field
from typing import Any

from msgspec import Struct

from rulesets.formulas.numbers import Plain
from rulesets.ruleset import Json
from rulesets.status import Result


class Roll(Struct):
    """A roll, or something worked out. Within a move its numbers are exact, and may be `Pending`."""

    total: Any = 0
    natural: Any = 0
    dice: list[Any] = []


@dataclass(slots=True)
class Held:
    """An effect on a fighter."""

    stacks: int
    whose: int  # the seat whose turns it lasts for
    last_turn: int | None = None
    last_round: int | None = None


class Fighter(Struct, omit_defaults=True):
    sheet: Json
    side: int = 0
    meters: dict[str, Plain] = {}
    starts: dict[str, Plain] = {}
    starting_health: Plain = 0
    effects: dict[str, Held] = {}
    used: dict[str, int] = {}  # how often, by `offers.tally`
    resting: dict[str, int] = {}  # the last turn in which each cannot be used
    turns_begun: int = 0
    turns_finished: int = 0
    turns_to_skip: int = 0
    actions_left: int = 0
    target: int | None = None
    answers: Json = {}  # in this exchange
    rolls: dict[str, Roll] = {}  # in this exchange
    last: Json = {}  # the latest answer to each question, before this exchange
    marks: Plain = 0
    out: bool = False
    has_won: bool = False


@dataclass(slots=True)
class Card:
    """What one judge gave one fighter."""

    total: Plain
    headings: dict[str, Plain]


class Task(Struct, array_like=True):
    """Something still to happen. `turns.TASKS` has a function for each `do`."""

    do: str
    me: int = 0
    target: int = 0
    step: str = ""
    number: int = 0  # of a phase, or of a die


@dataclass(slots=True)
class State:
    fighters: list[Fighter]
    options: Json
    order: list[int] = field(default_factory=list)
    round: int = 0
    rounds_played: int = 0
    agenda: list[Task] = field(default_factory=list)  # the last is next
    owing: list[int] = field(default_factory=list)  # of those who move together
    declared: dict[int, Json] = field(default_factory=dict)  # by those who move together, until all have
    judges: list[int] = field(default_factory=list)  # those who have not been dropped
    marked: dict[int, list[Card]] = field(default_factory=dict)  # by each judge for each seat, until all are in
    how: str = ""  # the last fighter fell, or won
    result: Result | None = None

    @property
    def next(self) -> Task:
        return self.agenda[-1]

    @property
    def standing(self) -> list[int]:
        """The seats still fighting, in turn order."""
        return [seat for seat in self.order if not self.fighters[seat].out]

    def enemies(self, seat: int) -> list[int]:
        side = self.fighters[seat].side
        return [other for other, fighter in enumerate(self.fighters) if fighter.side != side and not fighter.out]

    def allies(self, seat: int) -> list[int]:
        side = self.fighters[seat].side
        return [other for other in self.standing if other != seat and self.fighters[other].side == side]

    def target_of(self, seat: int) -> int:
        """Where no move names one: the enemy last aimed at, or else the first that is left."""
        if len(self.fighters) == 2:
            return 1 - seat
        enemies, last = self.enemies(seat), self.fighters[seat].target
        if enemies and last not in enemies:
            return enemies[0]
        return (seat + 1) % len(self.fighters) if last is None else last

    def schedule(self, tasks: list[Task]) -> None:
        """They come next, in this order."""
        self.agenda += tasks[::-1]

"""The interface between a combat system and everything else."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar, cast

from rulesets.adjustments import Adjustments
from rulesets.forms import Form
from rulesets.forms.summary import Line, summary
from rulesets.guide import Guide
from rulesets.panel import Panel
from rulesets.status import Duty, Result, Status, Turns
from rulesets.table import Table
from rulesets.tactics import Tactics

Json = dict[str, Any]


@dataclass(frozen=True)
class Setup:
    """What a fight freezes when it begins. Options and sheets are clean, with their defaults filled in."""

    options: Json
    sheets: Sequence[Json]
    sides: Sequence[int]


class FightState(Protocol):
    """A dataclass of plain data that survives JSON. The engine reads only its result."""

    result: Result | None


S = TypeVar("S", bound=FightState)


class Ruleset(Protocol[S]):
    """Subclass this to get the defaults. Text may name a fighter with `words.who(seat)`."""

    key: str
    guide: Guide
    state_type: type[S]
    revision: int = 1  # raise it with any fix that changes what a move does
    most_fighters: int = 2
    most_sides: int = 2  # with more, write `concede`, and do without `common.result_on_points`
    sheet_options: Collection[str] = ()  # the options that decide which sheets are legal
    boss_options: Collection[str] = ()  # per-seat options that make a boss, which are kept with the boss's sheet
    occasional_keys: Collection[str] = ()  # keys asked only sometimes: a blank under one is absent, not unknown
    idle_action: str = ""  # the action that does least, which a skipped fighter takes if they can
    tactics: Tactics[S] = Tactics()
    panel: Panel[S] = Panel()
    adjustments: Adjustments[S] = Adjustments()

    def options(self, form: Form, seats: int) -> None:
        """Asks for the house rules, each with a default."""

    def sheet(self, form: Form, options: Json, seat: int) -> None:
        """Asks for a character sheet."""

    def start(self, setup: Setup, table: Table) -> S: ...

    def waiting(self, state: S) -> list[int]:
        """The seats that owe a move, while there is no result."""

    def is_sealed(self, state: S) -> bool:
        """Whether those who are waited for choose in secret. `rulesets.rulebook` says what that asks of a ruleset."""
        return False

    def duty(self, state: S, seat: int) -> Duty:
        """What a waiting seat owes."""

    def prompt(self, state: S, seat: int, form: Form) -> None:
        """Asks a waiting seat for its move. This alone decides what is legal. It must not change `state`."""

    def apply(self, state: S, seat: int, move: Json, table: Table) -> None:
        """Changes `state` by a move that `prompt` accepted. Each key that was asked for is there."""

    def status(self, state: S, seat: int) -> Status: ...

    def concede(self, state: S, seat: int, table: Table) -> None:
        state.result = Result([1 - seat], "by concession")

    def meter_range(self, state: S, seat: int, key: str) -> tuple[int, int] | None:
        """What a ruling may set. With None, up to the maximum from 0, or from 1 for the first meter."""
        return None

    def set_meter(self, state: S, seat: int, key: str, value: int) -> None:
        """Carries out a ruling. The value is within the meter's range, and never defeats the fighter."""
        setattr(cast(Any, state).fighters[seat], key, value)

    def rounds_played(self, state: S) -> int | None:
        """How many times everyone has had a turn, for a ruling's note that lasts some rounds."""
        return None

    def turns_of(self, state: S, seat: int) -> Turns | None:
        """For a ruling's note that lasts some of the fighter's own turns."""
        return None

    def card(self, form: Form) -> list[Line]:
        """A legal, answered sheet as lines to read."""
        return summary(form.fields)

    def cautions(self, setup: Setup) -> list[str]:
        """What these fighters should know before they meet, such as that one cannot hurt the other."""
        return []

    def sequel(self, state: S, hours: int) -> Json | None:
        """Options that carry a finished fight's wounds into another, some hours later. None if nothing carries."""
        return None

    def upgrade(self, state: Json, revision: int) -> Json:
        """Brings a state that an earlier revision stored to today's shape."""
        return state


AnyRuleset = Ruleset[Any]

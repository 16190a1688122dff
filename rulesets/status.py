"""How a fight stands, in terms that every ruleset shares and any page can show."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from rulesets.words import figure, listed, who

Tone = Literal["plain", "good", "bad"]
NOTED = "Noted by a ruling. It changes no number."


@dataclass(slots=True)
class Meter:
    key: str
    label: str
    value: int | float  # a float only for a half
    maximum: int | float | None = None  # None for a meter with no ceiling

    def __str__(self) -> str:
        return f"{self.label} {figure(self.value)}" + ("" if self.maximum is None else f"/{figure(self.maximum)}")


@dataclass(slots=True)
class Stat:
    label: str
    value: int | float
    base: int | float  # on the sheet
    causes: list[str] = field(default_factory=list)  # of the difference, such as "−1 for 10 EP held"


@dataclass(slots=True)
class Tag:
    label: str
    figure: str = ""  # a few characters beside the label, such as "2 rounds"
    help: str = ""
    tone: Tone = "plain"

    @property
    def is_a_note(self) -> bool:
        return self.help == NOTED

    def __str__(self) -> str:
        return f"{self.label} ({self.figure})" if self.figure else self.label


@dataclass(slots=True)
class Companion:
    """A body that a fighter commands, with a line of its own in the status block."""

    label: str
    meters: list[Meter]
    tags: list[Tag] = field(default_factory=list)

    def __str__(self) -> str:
        return f"{self.label}: {', '.join(map(str, [*self.tags, *self.meters]))}"


@dataclass(slots=True)
class Status:
    meters: list[Meter]
    stats: list[Stat] = field(default_factory=list)
    tags: list[Tag] = field(default_factory=list)
    companions: list[Companion] = field(default_factory=list)
    out: bool = False  # takes no more part, though the side may fight on

    def __str__(self) -> str:
        return " | ".join(map(str, [*self.tags, *self.meters, *self.companions]))


@dataclass(slots=True)
class Duty:
    """What a fighter's next post owes."""

    task: str  # completes "Ash to …", for everyone to see
    brief: str  # opens their composer
    button: str = "Post"
    least_words: int = 0
    most_words: int = 0  # 0 for no limit


class Turns(NamedTuple):
    """A fighter's own. They differ while one is under way, as when an attack waits for its defence."""

    begun: int
    finished: int


@dataclass(slots=True)
class Result:
    winners: list[int]
    how: str  # completes "Ash wins …" or, with no winner, stands alone: "⟦0⟧ gets away"
    stage: int | None = None  # a seat whose closing post is the fight's climax

    def __str__(self) -> str:
        if not self.winners:
            return self.how
        return f"{listed(map(who, self.winners))} {'wins' if len(self.winners) == 1 else 'win'} {self.how}"


@dataclass(slots=True)
class Standing:
    """All that a reader needs of a state. It is stored with each move, so reading never runs rules."""

    fighters: list[Status]
    duties: dict[int, Duty]
    result: Result | None
    judges: list[int] = field(default_factory=list)  # those who are waited for
    sealed: bool = False  # what is owed is kept secret until all of it is in

    @property
    def waiting(self) -> list[int]:
        return sorted(self.duties)

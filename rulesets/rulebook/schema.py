"""Format 1 of a rulebook, as docs/players/rulebook-reference.md explains it. Keys may be added, never changed."""

from dataclasses import dataclass, field
from typing import Annotated, Any, Literal, TypeVar

from pydantic import Field

from rulesets.rulebook.fields import (
    Amounts,
    Anything,
    Bound,
    Condition,
    Flag,
    Label,
    Line,
    Lookup,
    Name,
    Number,
    On,
    Paragraphs,
    Part,
    Reasons,
    Rolling,
    RollingCondition,
    Said,
    Several,
    Whole,
    Word,
    up_to,
)
from rulesets.rulebook.formula import Goal

T = TypeVar("T")
Named = Annotated[dict[Name, T], up_to(60)]
Menu = Annotated[dict[Word, T], up_to(100)]
Who = Literal["me", "target", "enemies", "allies", "others", "everyone"]
Per = Literal["fight", "round", "turn"]


@dataclass(eq=False, kw_only=True)
class Labelled(Part):
    label: Label = ""  # made from the key, if it is left out
    help: Line = ""
    aliases: Several[Label] = field(default_factory=list)


@dataclass(eq=False, kw_only=True)
class Need(Part):
    short_for = "that"
    that: Condition
    else_: Line = ""


@dataclass(eq=False, kw_only=True)
class Question(Labelled):
    """On a sheet, in a challenge, in a move, or to a judge."""

    if_: Condition | None = None
    kind: Literal["number", "yes/no", "text", "choice"] = "number"  # "choice" goes without saying, given `from`
    from_: Several[Word] = field(default_factory=list)
    least: Number | None = None
    most: Number | None = None
    default: Any = None
    optional: Flag = False
    halves: Flag = False
    per_seat: Flag = False
    needs: Reasons[Need] = field(default_factory=list)
    each: "Annotated[dict[Name, Question], up_to(8)]" = field(default_factory=dict)  # about things that a player names
    uses: Number | None = None  # these three count for each answer by itself
    per: Per = "fight"
    wait: Number | None = None

    entries: dict[str, "Entry"] = field(default_factory=dict, init=False)  # all that `from` can offer
    has_conditional_entries: bool = field(default=False, init=False)
    source: str = field(default="", init=False)  # the sheet's question, if only what was answered there is offered


@dataclass(eq=False, kw_only=True)
class Offer(Labelled):
    """Something that a fighter may choose in a move, at a price."""

    if_: Condition | None = None
    needs: Reasons[Need] = field(default_factory=list)
    cost: Named[Number] = field(default_factory=dict)
    uses: Number | None = None
    per: Per = "fight"
    wait: Number | None = None
    has: Named[Anything] = field(default_factory=dict)


@dataclass(eq=False, kw_only=True)
class Entry(Offer):
    others_go_in = "has"
    actions: Several[Word] = field(default_factory=list)


@dataclass(eq=False, kw_only=True)
class Step(Part):
    """Its keys take effect in the order that they have here."""

    as_: Who | None = None
    against: Who | None = None
    times: Rolling | None = None
    each_die: Label = ""
    if_: RollingCondition | None = None
    roll: Label = ""
    dice: Rolling | None = None
    let: Amounts = field(default_factory=dict)
    say: Said | None = None
    stage: Label = ""
    lands: Flag = False
    lose: Amounts = field(default_factory=dict)
    gain: Amounts = field(default_factory=dict)
    set: Amounts = field(default_factory=dict)
    remove: Several[Label] = field(default_factory=list)
    give: Several[Label] = field(default_factory=list)
    again: Flag = False
    skip: Who | None = None
    end_turn: Flag = False
    loses: Who | None = None
    wins: Who | None = None
    how: Label = ""
    draw: Said | None = None
    decide: Flag = False
    referee: Named[Question] = field(default_factory=dict)
    respond: Several[Word] = field(default_factory=list)
    by: Literal["target", "me"] = "target"
    table: Anything | None = None
    rows: "Annotated[list[Row], up_to(100)]" = field(default_factory=list)
    first_of: "Several[Step]" = field(default_factory=list)
    do: Word | None = None
    then: "Several[Step]" = field(default_factory=list)
    stop: Flag = False
    else_: "Several[Step]" = field(default_factory=list)

    id: str = field(default="", init=False)  # how a stored state names it
    changes_fighters: bool = field(default=False, init=False)  # it has a key from `lose` to `decide`
    leads_on: bool = field(default=False, init=False)  # it has one from `referee` to `stop`


@dataclass(eq=False, kw_only=True)
class Row(Step):
    on: On | None = None


Steps = Several[Step]


@dataclass(eq=False, kw_only=True)
class Action(Offer):
    target: Literal["enemy", "ally", "friend", "anyone", "random enemy", "none"] = "enemy"
    ask: Named[Question] = field(default_factory=dict)
    takes: Annotated[Whole, Field(ge=0, le=100)] = 1
    says: Said | None = None
    steps: Steps = field(default_factory=list)

    granted_by: list[tuple[str, str]] = field(default_factory=list, init=False)  # a sheet's key, and a pick
    may_be_unanswerable: bool = field(default=False, init=False)


@dataclass(eq=False, kw_only=True)
class Rule(Labelled):
    short_for = "steps"
    steps: Steps


@dataclass(eq=False, kw_only=True)
class Value(Labelled):
    short_for = "is"
    is_: Anything


@dataclass(eq=False, kw_only=True)
class Limit(Labelled):
    """A rule for sheets that spans questions."""

    over: Several[Name] = field(default_factory=list)
    points: Number | None = None
    exact: Flag = False
    deal: Several[Annotated[Whole, Field(ge=-9_999, le=9_999)]] = field(default_factory=list)
    needs: Reasons[Need] = field(default_factory=list)


@dataclass(eq=False, kw_only=True)
class Meter(Labelled):
    short_for = "start"
    start: Rolling
    least: Bound | None = None
    most: Bound | None = None
    halves: Flag = False
    hidden: Flag = False
    shared: Flag = False


@dataclass(eq=False, kw_only=True)
class Effect(Labelled):
    tone: Literal["plain", "good", "bad"] | None = None
    rolls: Named[Rolling] = field(default_factory=dict)
    stats: Named[Annotated[Whole, Field(ge=-9_999, le=9_999)]] = field(default_factory=dict)
    bars: Several[Word] = field(default_factory=list)
    skips_turns: Flag = False
    stacks: Flag = False
    turns: Rolling | None = None
    rounds: Rolling | None = None
    until: Literal["next roll", "next turn"] | None = None
    whose: Literal["bearer", "giver"] = "bearer"
    turn_starts: Steps = field(default_factory=list)
    turn_ends: Steps = field(default_factory=list)


@dataclass(eq=False, kw_only=True)
class Phase(Part):
    label: Label = ""
    if_: Condition | None = None
    menu: Several[Word] = field(default_factory=list)
    actions: Rolling | None = None
    together: Flag = False
    secret: Flag = False
    then: Steps = field(default_factory=list)


@dataclass(eq=False, kw_only=True)
class Turns(Phase):
    """With no `phases`, it is the only phase itself."""

    order: Annotated[Several[Rolling], up_to(4)] = field(default_factory=list)
    reorder: Flag = False
    idle: Word | None = None
    phases: Annotated[list[Phase], up_to(8)] = field(default_factory=list)


@dataclass(eq=False, kw_only=True)
class Moments(Part):
    fight_starts: Steps = field(default_factory=list)
    round_starts: Steps = field(default_factory=list)
    turn_starts: Steps = field(default_factory=list)
    action_ends: Steps = field(default_factory=list)
    turn_ends: Steps = field(default_factory=list)
    round_ends: Steps = field(default_factory=list)
    falling: Steps = field(default_factory=list)


@dataclass(eq=False, kw_only=True)
class Ending(Part):
    loses: Condition | None = None
    wins: Condition | None = None
    how: Label = ""
    finish_round: Flag = False
    rounds: Number | None = None
    score: Number | None = None
    overtime: Flag = False
    by_agreement: Flag = False


@dataclass(eq=False, kw_only=True)
class Judging(Part):
    marks: Annotated[Named[Question], up_to(12)]
    judges: Number | None = None
    if_: Condition | None = None
    when: Literal["at the end", "after each round", "at the end, round by round"] = "at the end"
    total: Number | None = None
    combine: Literal["sum", "average", "votes"] = "sum"
    then: Steps = field(default_factory=list)


@dataclass(eq=False, kw_only=True)
class Posts(Part):
    least_words: Number | None = None
    most_words: Number | None = None
    counters: Flag = False
    rolls: Flag = False


@dataclass(eq=False, kw_only=True)
class Preset(Labelled):
    options: dict[str, Any] = field(default_factory=dict)


@dataclass(eq=False, kw_only=True)
class ReadyMade(Part):
    name: Label
    description: Line = ""
    sheet: dict[str, Any] = field(default_factory=dict)


@dataclass(eq=False, kw_only=True)
class Book(Part):
    format: Whole
    name: Label
    summary: Line = ""
    credit: Line = ""
    introduction: Paragraphs = ""
    most_fighters: Annotated[Whole, Field(ge=2, le=8)] = 2
    options: Named[Question] = field(default_factory=dict)
    presets: Annotated[dict[Word, Preset], up_to(8)] = field(default_factory=dict)
    lists: Annotated[dict[Word, Menu[Entry]], up_to(20)] = field(default_factory=dict)
    sheet: Named[Question] = field(default_factory=dict)
    limits: Annotated[Several[Limit], up_to(10)] = field(default_factory=list)
    ready_made: Annotated[list[ReadyMade], up_to(8)] = field(default_factory=list)
    values: Named[Value] = field(default_factory=dict)
    charts: Named[Lookup] = field(default_factory=dict)
    meters: Named[Meter] = field(default_factory=dict)
    effects: Named[Effect] = field(default_factory=dict)
    turns: Turns = field(default_factory=Turns)
    actions: Menu[Action] = field(default_factory=dict)
    responses: Menu[Action] = field(default_factory=dict)
    rules: Menu[Rule] = field(default_factory=dict)
    when: Moments = field(default_factory=Moments)
    ending: Ending = field(default_factory=Ending)
    judging: Judging | None = None
    posts: Posts = field(default_factory=Posts)

    # Gathered by `loading`.
    phases: list[Phase] = field(default_factory=list, init=False)
    steps: dict[str, Step] = field(default_factory=dict, init=False)
    hooks: dict[str, list[Step]] = field(default_factory=dict, init=False)  # by the id of the first step
    defeat: Goal | None = field(default=None, init=False)
    victory: Goal | None = field(default=None, init=False)
    labels: dict[str, str] = field(default_factory=dict, init=False)  # of names
    word_labels: dict[str, str] = field(default_factory=dict, init=False)
    rolled: set[str] = field(default_factory=set, init=False)  # the names of rolls
    inspected_rolls: set[str] = field(default_factory=set, init=False)  # those whose single dice matter
    has_costs: bool = field(default=False, init=False)
    says_what_lands: bool = field(default=False, init=False)

    def label_of(self, word: str) -> str:
        """Of something to choose. A player's own word has none, and stands for itself."""
        return self.word_labels.get(word, word)

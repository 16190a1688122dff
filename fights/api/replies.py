"""The shapes of replies. Each piece of the referee's wording in them has names, not seat marks."""

from datetime import datetime
from typing import Any

from pydantic import BaseModel, ConfigDict, Field

from rulesets.events import Kind
from rulesets.ruleset import Json


class Error(BaseModel):
    detail: str = Field(examples=["move.action: Choose Attack or Defend."])


class Guest(BaseModel):
    token: str
    resume_url: str = Field(description="A path that logs a browser in as this guest. Keep it as secret as the token.")


class Preview(BaseModel):
    html: str


class Question(BaseModel):
    """A field of a form. Each kind has further keys, such as `options`, `low` and `high`, or `fields` of its own."""

    model_config = ConfigDict(extra="allow")
    kind: str = Field(examples=["choice", "picks", "toggle", "number", "text", "group", "repeat", "note"])
    path: str = Field(description="Where its answer goes, such as `chain.0.level`. Empty if it takes none.")
    label: str
    help: str
    required: bool
    default: Any
    value: Any
    error: str
    unanswered: bool = Field(description="Whether the error is only that no answer was given yet.")


class Questions(BaseModel):
    fields: list[Question]
    complete: bool = Field(description="Whether the answers so far are legal as they stand.")
    problems: list[str]


class Prompt(Questions):
    seat: int | None = Field(description="Null for a judge.")
    task: str
    brief: str
    least_words: int = 0
    most_words: int = Field(0, description="In the post's `text`. 0 for no limit.")
    suggested: Json | None = None


class Preset(BaseModel):
    key: str
    label: str
    summary: str
    options: Json


class ReadyMade(BaseModel):
    name: str
    description: str
    sheet: Json


class Ruleset(BaseModel):
    key: str
    name: str
    summary: str
    credit: str
    revision: int
    most_fighters: int
    most_sides: int
    options: list[Question]
    sheet: list[Question]
    presets: list[Preset]
    ready_made: list[ReadyMade]


class Rulebook(BaseModel):
    key: str
    url: str = Field(description="The path of its rules page.")


class Character(BaseModel):
    model_config = ConfigDict(from_attributes=True)
    id: int
    ruleset: str
    name: str
    description: str
    colour: str
    sheet: Json


class Characters(BaseModel):
    characters: list[Character]


class Result(BaseModel):
    winners: list[int] = Field(description="Every seat of the winning side. Empty for a draw or an escape.")


class Outline(BaseModel):
    moves: int = Field(description="How many moves were made, rulings included. Send it back as `seen`.")
    waiting: list[int] = Field(description="The seats that owe a move.")
    judges: list[int] = Field([], description="The judges who owe their marks.")
    fighters: list[dict[str, int | float]] = Field(
        description="Each seat's meters: whole numbers, or halves under some rulebooks. Empty until the fight begins."
    )
    result: Result | None


class Event(BaseModel):
    kind: Kind
    text: str
    details: list["Event"]


class Post(Outline):
    number: int | None = Field(description="Null while it is sealed.")
    sealed: bool = Field(description="Whether it waits outside the log, where only you can read it.")
    seat: int | None
    judge: int | None
    byline: str
    text: str
    telling: str = Field(description="Prose added later, under the roll.")
    text_marks: int = Field(description="The version of the marks that `text` is written in.")
    telling_marks: int
    text_by_model: bool = Field(description="Whether a language model wrote `text`, for a sparring partner.")
    telling_by_model: bool
    words: int = Field(description="How many `text` has, leaving out its marks.")
    move: Json | None
    dice: list[int]
    events: list[Event]
    outcome: str = Field(description="What became of its proposal, or that its move was taken back. Otherwise empty.")
    created_at: datetime
    edited_at: datetime | None


class Roll(Post):
    totals: list[int | float] = Field(description="One for each of the rolls that commas part.")


class Posts(BaseModel):
    posts: list[Post]
    more: bool


class Seat(BaseModel):
    number: int
    side: int
    name: str
    open: bool
    yours: bool
    player: int | None = Field(description="Who runs it. Send it as a challenge's `opponent`.")
    agrees_to_listing: bool
    ranked: bool = Field(description="Whether its player marked the fight as ranked.")
    asked_roll: Json | None = Field(description="The `notation` and `label` of a roll that the referee awaits.")
    status: str = Field(description="Its tags and meters, in a line.")


class FightSummary(Outline):
    id: int
    url: str
    title: str
    stakes: str
    content_note: str
    mature: bool
    in_lobby: bool = Field(description="Whether it waits there now.")
    opponent: int | None = Field(description="The player whom the challenge names, if it names one.")
    listed: bool = Field(description="Whether it is among the public fights.")
    ranked: bool = Field(description="Whether both its players marked it so.")
    round: str | None = Field(description="Its round's name, if it is a tournament's match.")
    ruleset: str
    phase: str = Field(examples=["open", "live", "over", "called_off"])
    headline: str
    read_only: bool = Field(description="Whether its ruleset is a plug-in that is missing now.")
    seats: list[Seat]
    last_post: int
    deadline: datetime | None


class Fights(BaseModel):
    fights: list[FightSummary]
    more: bool


class Challenge(FightSummary):
    host: str = Field(description="The name of the player who made it.")
    scene: str = Field(description="Empty if it is mature, unless you have asked to be shown such fights.")
    options: Json
    pace: int
    invite: str


class Challenges(BaseModel):
    challenges: list[Challenge]
    more: bool


class Proposal(BaseModel):
    id: int
    ruling: Json
    wording: str
    awaits_you: bool


class Judge(BaseModel):
    number: int
    open: bool
    yours: bool
    dropped: bool


class Fight(FightSummary):
    scene: str
    scene_marks: int
    options: Json
    invite: str | None = Field(description="The secret for `POST /invites/{invite}`, good until the fight is full.")
    watch_url: str | None = Field(description="Null while the players have no spectator link.")
    watch_socket: str | None
    commitment: str
    pace: int
    shows_odds: bool
    paused: bool
    prompt: Prompt | None = Field(description="For the first of your seats that owes a move, if any does.")
    sealed_by: list[int] = Field(description="The seats whose sealed moves are in, or the judges while they mark.")
    sealed_posts: list[Post] = Field(description="Your own.")
    panel: list[Judge]
    judge_invite: str | None = Field(description="The secret for `POST /judge-invites/{invite}`.")
    proposal: Proposal | None
    clock_choices: list[str]


class Odds(BaseModel):
    """Each figure is a fraction, such as `223/400`. `dealt` and `taken` give the chance of each amount of damage."""

    reply: str
    lands: str
    knockout: str
    falls: str
    damage: str
    damage_taken: str
    healing: str
    dealt: dict[str, str]
    taken: dict[str, str]


class Forecast(BaseModel):
    cases: list[Odds] = Field(description="One for each reply, the worst first. Empty if nothing is left to chance.")
    exact: bool


def or_errors(replies: dict[int, Any], *more_errors: int) -> dict[int, Any]:
    """A route's replies by status, with the errors that any route can give."""
    return replies | dict.fromkeys(sorted((401, 404, 413, 422, 429, *more_errors)), Error)

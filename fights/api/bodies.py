"""What requests carry. Text is cleaned by the very fields that the pages use."""

from typing import Annotated, Any

from django import forms
from ninja import Schema
from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from accounts.fields import LONGEST_NAME, NameField, ProseField
from characters.builder import LONGEST_DESCRIPTION
from characters.models import Colour
from fights.core.seating import SALT
from fights.models import LONGEST_KEY, LONGEST_NOTE, LONGEST_POST, LONGEST_REASON, LONGEST_TITLE, Pace
from fights.prose import FIRST_MARKS, LATEST_MARKS
from rulesets.plugins import MOST_SEATS
from rulesets.rulebook import LARGEST_RULEBOOK
from rulesets.ruleset import Json


def cleaned_by(field: forms.Field) -> AfterValidator:
    def clean(value: Any) -> Any:
        try:
            return field.clean(value)
        except forms.ValidationError as error:
            raise ValueError(error.messages[0]) from None

    return AfterValidator(clean)


def up_to(longest: int) -> Any:
    # Only for the docs: the limit is on the text once it is clean.
    return Field(description=f"Up to {longest:,} characters.")


Name = Annotated[str, cleaned_by(NameField()), up_to(LONGEST_NAME)]
Title = Annotated[str, cleaned_by(NameField(longest=LONGEST_TITLE)), up_to(LONGEST_TITLE)]
Note = Annotated[str, cleaned_by(NameField(longest=LONGEST_NOTE, required=False)), up_to(LONGEST_NOTE)]
Prose = Annotated[str, cleaned_by(ProseField(longest=LONGEST_POST)), up_to(LONGEST_POST)]
Key = Annotated[str, Field(min_length=1, max_length=LONGEST_KEY, description="Unique to this submission.")]
Salt = Annotated[str, Field(pattern=f"^{SALT.pattern}$", description="Your share of the fight's dice.")]
Seen = Annotated[int, Field(ge=0, description="The fight's `moves`, as you last saw it.")]
SeatNumber = Annotated[int, Field(ge=0, lt=MOST_SEATS, description="Which of your fighters, if you have several.")]
Side = Annotated[int, Field(ge=0, lt=MOST_SEATS)]
Minutes = Annotated[int, cleaned_by(forms.TypedChoiceField(choices=Pace.choices, coerce=int))]
Ranked = Annotated[bool, Field(description="It counts in its ruleset's season if both players say so.")]
Consent = Annotated[bool, Field(description="The fight is listed in public if all its players agree.")]


class Body(BaseModel):
    # A misspelt `move` must not go through as a post without one.
    model_config = ConfigDict(strict=True, extra="forbid")


class NewGuest(Body):
    name: Name


class Draft(Body):
    text: Prose
    marks: int | None = Field(None, ge=FIRST_MARKS, le=LATEST_MARKS, description="A stored post's `text_marks`.")


class NewRulebook(Body):
    text: str = Field(description=f"A TOML file, of up to {LARGEST_RULEBOOK:,} bytes.")


class NewCharacter(Body):
    ruleset: str
    name: Name
    sheet: Json
    options: Json | None = Field(None, description="House rules to check the sheet under, if not the defaults.")
    description: Annotated[str, cleaned_by(ProseField(longest=LONGEST_DESCRIPTION)), up_to(LONGEST_DESCRIPTION)] = ""
    colour: Colour = Field(Colour.CRIMSON, strict=False)


class NewFight(Body):
    character: int
    title: Title
    scene: Prose | None = None
    options: Json | None = None
    salt: Salt | None = None
    sides: list[Side] = Field(
        [0, 1], max_length=MOST_SEATS, description="The side of each seat. Yours, the first, is 0."
    )
    pace: Minutes = Field(0, description=f"Minutes for each turn: one of {Pace.values}. With 0 there is no clock.")
    shows_odds: bool = True
    stakes: Note = ""
    content_note: Note = ""
    mature: bool = Field(False, description="For adults only. A site's host can turn such fights off.")
    in_lobby: bool = Field(False, description="Offers it to anyone.")
    opponent: int | None = Field(None, description="Offers it to this player alone.")
    agrees_to_listing: Consent = False
    ranked: Ranked = False


class ChallengeQuery(Schema):
    to_me: bool = Field(False, description="Those that name you, in place of the lobby's.")
    ruleset: Annotated[str, cleaned_by(forms.SlugField())] | None = None
    pace: Minutes | None = None
    before: int | None = Field(None, description="For the next page, the last one's id.")


class Entry(Body):
    character: int
    salt: Salt | None = None
    side: Side | None = None
    agrees_to_listing: Consent = False
    ranked: Ranked = False
    adult: bool = Field(False, description="Says that you are 18 or older, which a mature fight asks.")


class Acceptance(Body):
    salt: Salt | None = None
    ranked: Ranked = False


class Judging(Body):
    adult: bool = Field(False, description="Says that you are 18 or older, which a mature fight asks.")


class TrialMove(Body):
    move: Json | None = None
    seat: SeatNumber | None = None


class DraftMove(TrialMove):
    text: Prose | None = Field(None, description="A post so far. The reply's `suggested` is the move it describes.")


class NewPost(Body):
    text: Prose = ""
    key: Key
    move: Json | None = None
    seen: Seen | None = None
    seat: SeatNumber | None = None
    as_referee: bool = Field(False, description="For a game master: narration, from none of their seats.")


class FreeRoll(Body):
    notation: Name = Field(examples=["2d6+1"])
    label: Annotated[str, cleaned_by(NameField(required=False)), up_to(LONGEST_NAME)] = ""
    key: Key
    seat: SeatNumber | None = None


class TrialRuling(Body):
    ruling: Json | None = None


class NewRuling(Body):
    ruling: Json = Field(examples=[{"ruling": "take_back"}, {"pause": True}])
    seen: Seen
    text: Annotated[str, cleaned_by(ProseField(longest=LONGEST_REASON)), up_to(LONGEST_REASON)] = ""


class Vote(Body):
    agree: bool


class ClockChoice(Body):
    choice: str = Field(description="One of the fight's `clock_choices`.")

"""What a player can choose about the partner's prose."""

from typing import NamedTuple

from django.conf import settings

from fights.models import Fight


class Tone(NamedTuple):
    label: str
    instruction: str


class Length(NamedTuple):
    label: str
    words: int

    @property
    def most_tokens(self) -> int:
        return 4 * self.words  # most languages take more tokens than English

    @property
    def most_characters(self) -> int:
        return 10 * self.words


USUAL_TONE, USUAL_LENGTH = "heroic", "short"
TONES = {
    "heroic": Tone("Heroic", "bold and vivid, as in an adventure story"),
    "gritty": Tone("Gritty", "spare, tense and physical"),
    "playful": Tone("Playful", "light and witty, with some banter"),
    "poetic": Tone("Poetic", "lyrical, and rich in images"),
}
LENGTHS = {"short": Length("Short", 50), "medium": Length("Medium", 110), "long": Length("Long", 200)}


def is_narrated(fight: Fight) -> bool:
    """A fight has a tone only if its player was told of the model, and has not turned it off."""
    return bool(settings.NARRATOR_URL and fight.is_sparring and fight.narrator_tone)

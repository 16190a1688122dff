"""The move that a draft's words suggest. It fills in only what the player has not picked."""

from fights.models import LONGEST_POST
from fights.pages.composer import Composer
from rulesets.forms.fields import Choice, walk


def following_the_words(composer: Composer) -> Composer:
    """The same composer with the player's picks, what the words add to them, and defaults for the rest."""
    picked = composer.with_only_picks()
    cues = composer.fight.rules.guide.cues
    if not (cues and composer.duty):
        return picked
    field = next((each for each in walk(picked.prompt.fields) if each.path == cues.key), None)
    name = f"{composer.prefix}.{cues.key}"
    if not isinstance(field, Choice) or name in composer.picks or len(field.available) < 2:
        return picked
    cue = cues.last_in(composer.text[-LONGEST_POST:], [option.value for option in field.available])
    return picked.suggesting({name: [cue.option]}, cue.word) if cue else picked

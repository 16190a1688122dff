"""Setting up a fight against the partner."""

from django.contrib.auth.hashers import make_password
from django.db import transaction

from accounts.fields import LONGEST_NAME
from accounts.models import Player
from characters.models import Character
from characters.roster import Candidate, ready_made
from fights.core import admission, seating
from fights.core.changes import Refused, locked_fight
from fights.models import PARTNERS_MARK, PARTNERS_SEAT, Fight
from fights.practice.sparring.narrator.styles import USUAL_LENGTH
from fights.practice.sparring.scenes import SCENES, USUAL_SCENE
from rulebooks import lookup
from rulesets import engine
from rulesets.ruleset import Json
from rulesets.sparring import LEVELS
from rulesets.words import listed

USUAL_LEVEL = "fair"


def partner() -> Player:
    """Nobody can sign up with its username, which has a space in it, or log in as it."""
    defaults = {"name": f"Sparring partner{PARTNERS_MARK}", "password": make_password(None)}
    return Player.objects.get_or_create(username="sparring partner", defaults=defaults)[0]


@transaction.atomic
def start_sparring(
    *,
    player: Player,
    character: Character,
    options: Json,
    opponent: Character | None = None,
    level: str = USUAL_LEVEL,
    scene: str = USUAL_SCENE,
    tone: str = "",
    length: str = USUAL_LENGTH,
    salt: str = "",
    version: str | None = None,
) -> Fight:
    """Without an `opponent`, the partner plays an exact copy. Neither fighter need have been saved.

    With a `tone`, the narrator writes for it, so the player must have been told where their words go.
    """
    if level not in LEVELS:
        raise Refused(f"The level must be {listed(LEVELS, 'or')}.")
    admission.check_room_to_spar(player)
    model = opponent or character
    marked = Character(
        name=model.name[: LONGEST_NAME - len(PARTNERS_MARK)] + PARTNERS_MARK,
        description=model.description,
        colour=model.colour,
        portrait_id=model.portrait_id,
    )
    title, text = SCENES[scene]
    room = Fight(title=title, scene=text, ruleset=character.ruleset, is_sparring=True, sparring_level=level)
    room.rulebook_version_id = version
    room.narrator_tone, room.narrator_length = tone, length
    seating.lay_out(room, options, (0, 1))
    with locked_fight(room.pk) as fight:
        own, theirs = fight.cast[0], fight.cast[PARTNERS_SEAT]
        seating.fill(own, character, character.sheet, character if character.pk else None)
        seating.sit(own, player, salt)
        seating.fill(theirs, marked, model.sheet, None)
        seating.sit(theirs, partner(), "")
        seating.begin_if_full(fight)
        return fight


def usual_fighter(player: Player) -> tuple[Character, Json]:
    """The fighter whom the player touched last, or else a ready-made one, with house rules that they fit."""
    for character in [*player.characters.filter(retired=False), *ready_made(lookup.usual())]:
        if not (ruleset := lookup.find(character.ruleset)):
            continue
        options = engine.read_options(ruleset, {**ruleset.guide.presets[0].options, **character.built_for}, 2)
        if options.ok and not any(Candidate("", character, ruleset, options.values, seat).problem for seat in (0, 1)):
            return character, options.clean()
    raise Refused("There is no fighter to spar with.")

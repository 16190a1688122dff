"""Setting a fight up: its seats, who sits in them, and the opening roll."""

import re
from collections.abc import Sequence

from django.db.models import F

from accounts.fields import LONGEST_NAME
from accounts.links import new_secret
from accounts.models import Player
from characters.models import Character, Colour, Likeness, copy_icons
from fights.core.changes import Refused
from fights.core.listing import list_if_agreed
from fights.core.log import take_state
from fights.models import Fight, Judge, Seat
from rulebooks.lookup import ruleset_or_404
from rulebooks.models import Rulebook
from rulebooks.publishing import version_of
from rulesets import engine, judging
from rulesets.forms.answers import without_blanks
from rulesets.forms.summary import summary, warnings
from rulesets.ruleset import Json, Setup

SALT = re.compile(r"[A-Za-z0-9_-]{1,64}")


def lay_out(fight: Fight, options: Json, sides: Sequence[int]) -> None:
    """A rulebook's latest version is the fight's from now on, unless it comes with one."""
    if not fight.rulebook_version_id:
        fight.rulebook_version_id = version_of(ruleset_or_404(fight.ruleset))
    ruleset = fight.rules
    engine.check_sides(ruleset, sides)
    form = engine.read_options(ruleset, options, len(sides))
    fight.options, fight.house_rules, fight.ruleset_name = form.clean(), summary(form.fields), ruleset.guide.name
    judges = 0 if fight.is_sparring else ruleset.panel.size(fight.options)
    fight.judge_secret = new_secret() if judges else None
    fight.save()
    Judge.objects.bulk_create(Judge(fight=fight, number=number) for number in range(judges))
    for number, (side, name) in enumerate(zip(sides, place_names(sides), strict=True)):
        Seat.objects.create(fight=fight, number=number, side=side, name=name, colour=Colour.SLATE)


def place_names(sides: Sequence[int]) -> list[str]:
    """What each seat is called until someone takes it."""
    if len(sides) == 2:
        return ["The challenger", "The opponent"]
    if max(sides) > 1:
        return ["The challenger", *(f"Rival {seat}" for seat in range(1, len(sides)))]
    roles = [f"{('Ally', 'Opponent')[side]} {sides[1 : seat + 1].count(side)}" for seat, side in enumerate(sides)]
    return ["The challenger", *roles[1:]]


def fill(seat: Seat, likeness: Likeness, sheet: Json, character: Character | None) -> None:
    """Freezes a fighter into a seat. Readers must tell fighters apart, so no name or colour is used twice."""
    fight = seat.fight
    form = engine.read_sheet(fight.rules, sheet, fight.options, seat.number)
    seat.sheet, seat.character = without_blanks(form.clean()), character
    seat.card, seat.warnings = fight.rules.card(form), warnings(form.fields)

    others = [other for other in fight.cast if other != seat and not other.is_open]
    names = (likeness.name, *(f"{likeness.name[: LONGEST_NAME - 4]} ({n})" for n in range(2, len(others) + 2)))
    seat.name = next(name for name in names if all(other.name != name for other in others))
    seat.colour = next(c for c in (likeness.colour, *Colour.values) if all(other.colour != c for other in others))
    seat.description, seat.portrait_id = likeness.description, likeness.portrait_id
    seat.icons = copy_icons(character.persona_id) if character else []


def sit(seat: Seat, player: Player, salt: str, is_ranked: bool = False) -> None:
    if salt and not SALT.fullmatch(salt):
        raise Refused("A salt is 1 to 64 letters, digits, - or _.")
    seat.player, seat.salt, seat.owes = player, salt or new_secret(), False
    seat.is_ranked = is_ranked
    seat.save()


def setup_of(fight: Fight) -> Setup:
    return engine.set_up(fight.rules, fight.options, [s.sheet for s in fight.cast], [s.side for s in fight.cast])


def begin_if_full(fight: Fight) -> None:
    if fight.awaits_referee or not all(seat.salt for seat in fight.cast):
        return
    setup, dice = setup_of(fight), fight.fair_dice()
    state, fight.opening_events = engine.begin(fight.rules, setup, dice)
    take_state(fight, state)
    fight.opening_rolls, fight.dice_used, fight.opening_standing = dice.rolls, len(dice.rolls), fight.standing
    fight.opening_state, fight.opening_revision = state, fight.revision
    unjudged = judging.cautions_for_sparring(fight.rules, setup.options) if fight.is_sparring else []
    fight.cautions = [*fight.cautions, *fight.rules.cautions(setup), *unjudged]
    if fight.rulebook_version_id and not fight.is_sparring:
        Rulebook.objects.filter(key=fight.ruleset).update(fights_played=F("fights_played") + 1)
    list_if_agreed(fight)

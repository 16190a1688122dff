from django.db import transaction
from django.http import HttpRequest
from ninja import Router, Status

from accounts.guests import create_guest
from characters import limits
from characters.models import Character
from fights.api import bodies, replies
from fights.api.errors import blaming
from fights.api.replies import or_errors
from fights.api.tokens import Call, issue_token
from fights.core.seating import place_names
from rulebooks import lookup
from rulesets import engine
from rulesets.errors import Illegal, quoted
from rulesets.forms.answers import without_blanks
from rulesets.words import listed
from runtime.limits import Limit, address_of

router = Router(tags=["Players and characters"])


@router.post("/guests", auth=None, response=or_errors({201: replies.Guest}))
def become_a_guest(request: HttpRequest, body: bodies.NewGuest) -> Status[replies.Guest]:
    """Makes a player, and a token to play as them. It is shown only this once."""
    Limit.GUESTS.spend(address_of(request))
    with transaction.atomic():
        guest = create_guest(name=body.name)
        token = issue_token(player=guest, name="Made with this guest")
    return Status(201, replies.Guest(token=token, resume_url=guest.resume_path))


@router.get("/characters", response=or_errors({200: replies.Characters}))
def list_characters(request: Call) -> replies.Characters:
    """Your characters that are not retired."""
    active = request.auth.characters.filter(retired=False)
    return replies.Characters(characters=[replies.Character.model_validate(each) for each in active])


@router.post("/characters", response=or_errors({201: replies.Character}))
def create_character(request: Call, body: bodies.NewCharacter) -> Status[replies.Character]:
    """The sheet is checked now, and again under the house rules of each fight that it enters."""
    if not (ruleset := lookup.find(body.ruleset)):
        keys = [*(each.key for each in lookup.shipped()), "a rulebook's key"]
        raise Illegal(f"Must be {listed(keys, 'or')}, not {quoted(body.ruleset)}.", "ruleset")
    with blaming("options", place_names((0, 1))):
        # One seat, as in the builder: a character has no opponent yet.
        options = engine.read_options(ruleset, body.options or {}, seats=1).clean()
    with blaming("sheet"):
        sheet = engine.read_sheet(ruleset, body.sheet, options, seat=0).clean()
    character = Character.objects.create(
        owner=request.auth,
        ruleset=ruleset.key,
        name=body.name,
        description=body.description,
        colour=body.colour,
        sheet=without_blanks(sheet),
        built_for=limits.of_its_own(ruleset, options),
    )
    return Status(201, replies.Character.model_validate(character))

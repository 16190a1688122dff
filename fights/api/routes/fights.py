from django.db import transaction
from django.http import StreamingHttpResponse
from ninja import Query, Router, Status
from ninja.errors import HttpError

from accounts.models import Player
from fights.api import bodies, replies
from fights.api.errors import blaming
from fights.api.finding import own_character, own_fight
from fights.api.replies import or_errors
from fights.api.showing import show_fight, show_summary
from fights.api.tokens import Call
from fights.community.lobby.mature import has_opted_in
from fights.community.notices.triggers import tell_of_challenge
from fights.community.profiles.visibility import can_see
from fights.community.seasons import ranking
from fights.core import admission, challenges
from fights.core.access import fights_of, owed_by
from fights.core.changes import Refused
from fights.core.seating import place_names
from fights.exports.record import write_record
from fights.models import Fight, Phase, Seat, has_its_rules
from rulebooks import lookup
from rulesets import engine
from rulesets.errors import Illegal
from rulesets.ruleset import Json
from runtime.downloads import download, file_name

FIGHTS_A_PAGE = 50

router = Router(tags=["Fights"])


@router.get("/fights", response=or_errors({200: replies.Fights}))
def list_fights(request: Call, my_turn: Query[bool] = False, before: Query[int | None] = None) -> replies.Fights:
    """The fights that you have a part in, newest first. For the next page, send the last one's id as `before`."""
    if my_turn:
        fights = Fight.objects.filter(owed_by(request.auth), phase=Phase.LIVE, paused_by="")
        fights = fights.filter(has_its_rules())
    else:
        fights = fights_of(request.auth)
    if before is not None:
        fights = fights.filter(pk__lt=before)
    found = list(fights.prefetch_related("seats").order_by("-pk")[: FIGHTS_A_PAGE + 1])
    shown = [show_summary(fight, request.auth) for fight in found[:FIGHTS_A_PAGE]]
    return replies.Fights(fights=shown, more=len(found) > FIGHTS_A_PAGE)


@router.post("/fights", response=or_errors({201: replies.Fight}))
def create_fight(request: Call, body: bodies.NewFight) -> Status[replies.Fight]:
    """A challenge, with your character in seat 0 and a spectator link. Send its `invite` to the others."""
    character = own_character(request.auth, body.character)
    if not (ruleset := lookup.find(character.ruleset)):
        raise Illegal(f"{character} was built for rules that are not available here now.", "character")
    with blaming("sides"):
        engine.check_sides(ruleset, body.sides)
        if body.sides[0] != 0:
            raise Illegal("The first is the challenger's, and must be 0.")
    names = place_names(body.sides)
    with blaming("options", names):
        options = engine.read_options(ruleset, body.options or {}, len(body.sides)).clean()
    with blaming("mature"):
        admission.check_mark(is_mature=body.mature)
    challenged = _check_audience(request.auth, body)
    with transaction.atomic():
        with blaming("character", names):
            fight = challenges.create_challenge(
                character=character,
                title=body.title,
                scene=body.scene or "",
                options=options,
                sides=body.sides,
                salt=body.salt or "",
                pace=body.pace,
                shows_odds=body.shows_odds,
                stakes=body.stakes,
                content_note=body.content_note,
                is_mature=body.mature,
                in_lobby=body.in_lobby,
                challenged=challenged,
                knows_challenged=challenged is None or can_see(challenged, request.auth),
                agrees_to_listing=body.agrees_to_listing,
                is_ranked=body.ranked,
            )
        check_ranked(fight, asked=body.ranked)
        tell_of_challenge(fight)
        fight = challenges.set_watch_link(fight_id=fight.pk, shared=True)
    return Status(201, show_fight(fight, request.auth))


@router.post("/invites/{slug:invite}", response=or_errors({200: replies.Fight}))
def join_fight(request: Call, invite: str, body: bodies.Entry) -> replies.Fight:
    """Takes the first open seat, on `side` if you give one. The fight begins once it is full."""
    player = request.auth
    with transaction.atomic():
        fight = Fight.objects.select_for_update().filter(invite_secret=invite).first()
        if fight and _has_joined_full_fight(fight, player, body.character):
            return show_fight(fight, player)
        if fight is None or not challenges.places_for(fight, None):
            raise HttpError(404, "invite: There is no such invite, or it has no place left.")
        try:
            admission.check_welcome(fight, player)
            challenges.check_not_kept_for_others(fight, player)
        except Refused as refusal:
            raise HttpError(404, f"invite: {refusal}") from None
        check_adult(fight, player, says_so=body.adult)
        check_ranked(fight, asked=body.ranked)
        place, character = _place(fight, player, body.side), own_character(player, body.character)
        with blaming("character", fight.names):
            fight = challenges.join(
                fight_id=fight.pk,
                character=character,
                seat=place.number,
                salt=body.salt or "",
                agrees_to_listing=body.agrees_to_listing,
                is_ranked=body.ranked,
            )
    return show_fight(fight, player)


@router.get("/fights/{int:id}", response=or_errors({200: replies.Fight}))
def get_fight(request: Call, id: int) -> replies.Fight:
    """How the fight stands, and your prompt if you owe a move."""
    return show_fight(own_fight(request.auth, id), request.auth)


@router.post("/fights/{int:id}/call-off", response=or_errors({200: replies.Fight}))
def call_off(request: Call, id: int) -> replies.Fight:
    """Ends it with no winner. You can until your own first move."""
    with blaming("id"):
        challenges.call_off(fight_id=own_fight(request.auth, id).pk, player=request.auth)
    return get_fight(request, id)


@router.get("/fights/{int:id}/record", response=or_errors({200: Json}))
def get_record(request: Call, id: int) -> StreamingHttpResponse:
    """The whole fight, for `riposte replay` and `riposte verify`. Its seed is null until the end."""
    fight = own_fight(request.auth, id)
    return download(write_record(fight), file_name(fight.title, ".json"), "application/json")


def check_adult(fight: Fight, player: Player, *, says_so: bool) -> None:
    if fight.is_mature and not (says_so or fight.admits(player) or has_opted_in(player)):
        note = f" Its content note: {fight.content_note}" if fight.content_note else ""
        raise Illegal(f"This fight is for adults only. Send true if you are 18 or older.{note}", "adult")


def check_ranked(fight: Fight, *, asked: bool) -> None:
    if asked:
        with blaming("ranked"):
            ranking.check(fight)


def _check_audience(player: Player, body: bodies.NewFight) -> Player | None:
    """Returns the player whom the challenge names, if any."""
    if body.opponent is not None:
        opponent = Player.objects.filter(pk=body.opponent).first()
        with blaming("opponent"):
            if body.in_lobby:
                raise Illegal("A challenge is for one player or for the lobby, and cannot be for both.")
            admission.check_opponent(opponent, by=player, seats=len(body.sides))
        return opponent
    if body.in_lobby:
        with blaming("in_lobby"):
            admission.check_not_too_many(player)
    return None


def _has_joined_full_fight(fight: Fight, player: Player, character_id: int) -> bool:
    """Whether this is the last to join trying again, having missed the reply."""
    joined = [seat.character_id for seat in fight.seats_of(player) if seat.number > 0]
    return character_id in joined and not any(seat.is_open for seat in fight.cast)


def _place(fight: Fight, player: Player, side: int | None) -> Seat:
    if not (places := challenges.places_for(fight, player)):
        raise Illegal("You are in this fight already. Send the invite to someone else.", "invite")
    for place in places:
        if side in (None, place.side):
            return place
    raise Illegal(f"Side {side} is full.", "side")

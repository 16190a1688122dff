"""Tournaments. Their fights are taken up with `accept`, and played like any other."""

from typing import Annotated, Literal

from django.db.models import Q
from ninja import Query, Router, Status
from ninja.errors import HttpError
from pydantic import BaseModel, Field

from accounts.models import Player
from fights.api.bodies import Body, Minutes, Note, Prose, Salt, Title
from fights.api.errors import blaming
from fights.api.finding import own_character
from fights.api.replies import or_errors
from fights.api.tokens import Call
from fights.community.tournaments import access, entering, models, organising
from fights.community.tournaments.board import Board
from fights.community.tournaments.bracket import Outcome
from fights.community.tournaments.plans import Format
from fights.community.tournaments.results import FOLLOWER
from fights.core import admission
from fights.models import Fight, Phase
from rulebooks import lookup
from rulesets.errors import Illegal
from rulesets.ruleset import Json

Invite = Annotated[str, Field(pattern="^[0-9a-f]{32}$", description="The tournament's `invite`, if it needs one.")]

router = Router(tags=["Tournaments"])


class NewTournament(Body):
    title: Title
    ruleset: str
    format: Format = Field(strict=False)
    options: Json | None = None
    pace: Minutes | None = Field(None, description="Minutes for each turn, and to take a place. 0 is no clock.")
    scene: Prose = ""
    audience: models.Audience = Field(models.Audience.ANYONE, strict=False)
    seeding: models.Seeding = Field(models.Seeding.DRAW, strict=False)
    places: int | None = Field(None, description="The most entrants, if fewer than the format takes.")
    allows_guests: bool = True
    content_note: Note = ""
    mature: bool = False


class NewTournamentEntry(Body):
    character: int
    salt: Salt | None = Field(None, description="Your share of the draw.")
    invite: Invite | None = None
    reserve: bool = Field(False, description="After the start, to wait for the place of one who leaves.")


class Start(Body):
    order: list[int] = Field([], max_length=128, description="If it is seeded by hand: entries, the top seed first.")


class TournamentEntry(BaseModel):
    id: int
    name: str
    yours: bool
    seed: int | None = Field(description="Null until the start, and for a reserve who is still waiting.")
    reserve: bool
    left: str | None = Field(examples=models.Leaving.values)


class Match(BaseModel):
    number: int | None = Field(description="Null for one that is always a bye.")
    round: str
    entries: list[int] = Field(description="Those that are known so far.")
    fight: int | None = Field(description="The latest. Null for a bye, or until the match is due.")
    watch_url: str | None
    winner: int | None
    outcome: Outcome | None = Field(description="Null until it is decided.")


class Tournament(BaseModel):
    id: int
    url: str
    title: str
    ruleset: str
    format: Format
    options: Json
    pace: int
    phase: Literal["open", "live", "over"]
    called_off: bool
    invite: str | None = Field(description="Only for its organiser.")
    champion: int | None
    entries: list[TournamentEntry]
    matches: list[Match]


@router.post("/tournaments", response=or_errors({201: Tournament}))
def create_tournament(request: Call, body: NewTournament) -> Status[Tournament]:
    """You are its organiser, and can enter it too."""
    if not (rules := lookup.find(body.ruleset)):
        raise Illegal("There is no such ruleset.", "ruleset")
    with blaming("options", organising.SEAT_NAMES):
        options = organising.read_house_rules(rules, body.options or {})
    if body.places is not None:
        with blaming("places"):
            organising.check_places(body.format, body.places)
    with blaming("mature"):
        admission.check_mark(is_mature=body.mature)
    terms = body.model_dump(exclude={"ruleset", "options", "pace", "mature"})
    tournament = organising.hold(
        organiser=request.auth, rules=rules, options=options, pace=body.pace or 0, is_mature=body.mature, **terms
    )
    return Status(201, _show(tournament, request.auth))


@router.get("/tournaments/{int:id}", response=or_errors({200: Tournament}))
def get_tournament(request: Call, id: int, invite: Query[Invite | None] = None) -> Tournament:
    """Its entries and its bracket."""
    FOLLOWER.catch_up()  # so that it has the result of a fight that has just ended
    return _show(_find(request.auth, id, invite), request.auth)


@router.post("/tournaments/{int:id}/entries", response=or_errors({201: TournamentEntry}))
def enter_tournament(request: Call, id: int, body: NewTournamentEntry) -> Status[TournamentEntry]:
    """Freezes your character's sheet, and agrees to your fights being as public as the tournament is."""
    tournament, character = _find(request.auth, id, body.invite), own_character(request.auth, body.character)
    has_link = body.invite == tournament.secret
    with blaming("id"):
        entering.check_may_enter(Board(tournament), request.auth, has_link=has_link)
    with blaming("character", organising.SEAT_NAMES):
        entry = entering.enter(
            tournament_id=id, character=character, salt=body.salt or "", has_link=has_link, as_reserve=body.reserve
        )
    return Status(201, _show_entry(entry, request.auth))


@router.post("/tournaments/{int:id}/start", response=or_errors({200: Tournament}))
def start_tournament(request: Call, id: int, body: Start | None = None) -> Tournament:
    """Seeds the entrants, and makes the first fights. It is for the organiser, and safe to send again."""
    board, order = Board(_find(request.auth, id)), body.order if body else []
    if order and board.tournament.seeding != models.Seeding.HAND:
        raise Illegal("This tournament is not seeded by hand.", "order")
    if len(board.entries.keys() & order) != len(order):
        raise Illegal("Give the ids of this tournament's entries, each once.", "order")
    with blaming("id"):
        organising.start(tournament_id=id, player=request.auth, by_hand=order)
    return get_tournament(request, id)


@router.post("/tournaments/{int:id}/withdraw", response=or_errors({200: Tournament}))
def withdraw_from_tournament(request: Call, id: int) -> Tournament:
    """Gives up all your matches, the one under way included."""
    tournament = _find(request.auth, id)
    with blaming("id"):
        entering.withdraw(tournament_id=id, player=request.auth)
    tournament.refresh_from_db()
    return _show(tournament, request.auth)


def _find(player: Player, tournament_id: int, invite: str | None = None) -> models.Tournament:
    allowed = Q(pk__in=access.open_to(player).filter(pk=tournament_id)) | Q(secret=invite or "")
    tournament = models.Tournament.objects.filter(allowed, pk=tournament_id).first()
    if tournament is None or access.needs_adults_notice(tournament, player):
        raise HttpError(404, "id: There is no such tournament.")
    return tournament


def _show(tournament: models.Tournament, player: Player) -> Tournament:
    board = Board(tournament)
    return Tournament(
        **{key: getattr(tournament, key) for key in ("id", "title", "ruleset", "format", "options", "pace")},
        url=tournament.get_absolute_url(),
        phase="over" if tournament.has_ended else "live" if tournament.size else "open",
        called_off=tournament.phase == Phase.CALLED_OFF,
        invite=tournament.secret if player.pk == tournament.organiser_id else None,
        champion=tournament.champion_id,
        entries=[_show_entry(entry, player) for entry in (*board.entrants, *board.reserves)],
        matches=_show_matches(board) if tournament.size else [],
    )


def _show_entry(entry: models.Entry, player: Player) -> TournamentEntry:
    return TournamentEntry(
        id=entry.pk,
        name=entry.name,
        yours=entry.player_id == player.pk,
        seed=entry.seed,
        reserve=entry.is_reserve,
        left=entry.left or None,
    )


def _show_matches(board: Board) -> list[Match]:
    """Without those that nobody comes to, nor a second final that was not needed."""
    matches, bracket = [], board.bracket
    for match in bracket.plan.matches:
        position = match.position
        entries, result = [each.pk for each in board.sides(position) if each], bracket.results.get(position)
        is_second_final = bracket.format == Format.DOUBLE and match is bracket.plan.matches[-1]
        if result and (not entries or (is_second_final and len(entries) == 1)):
            continue
        latest, winner = board.latest(position), board.winner(position)
        matches.append(
            Match(
                number=match.number or None,
                round=board.round_name(position),
                entries=entries,
                fight=latest.fight_id if latest else None,
                watch_url=Fight(watch_secret=latest.watch_secret).watch_path
                if latest and latest.watch_secret
                else None,
                winner=winner.pk if winner else None,
                outcome=result.outcome if result else None,
            )
        )
    return matches

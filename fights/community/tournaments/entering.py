"""What a player does in a tournament, besides fight: enter it, withdraw, or judge."""

from accounts.links import new_secret
from accounts.models import Player
from characters.models import Character
from fights.community.tournaments.board import Board
from fights.community.tournaments.matchmaking import fill_judges_places
from fights.community.tournaments.models import Audience, Entry, Leaving, Tournament
from fights.community.tournaments.running import locked_tournament, take_out
from fights.community.tournaments.telling import tell
from fights.core import admission
from fights.core.changes import Refused
from fights.models import Phase
from rulesets import engine
from rulesets.forms.answers import without_blanks

MOST_RESERVES = 16
MOST_PANELLISTS = 64


def check_may_enter(board: Board, player: object, *, has_link: bool) -> None:
    """`player` may be a stranger still. After the start, to enter is to be a reserve."""
    tournament = board.tournament
    _check_welcome(tournament, player)
    if board.entry_of(player):
        raise Refused("You have entered this tournament already.")
    is_the_organiser = isinstance(player, Player) and player.pk == tournament.organiser_id
    if tournament.audience != Audience.ANYONE and not (has_link or is_the_organiser):
        raise Refused("To enter this tournament, you need the organiser’s link.")
    if not tournament.allows_guests and (not isinstance(player, Player) or player.is_guest):
        raise Refused("To enter this tournament, you need an account.")
    if isinstance(player, Player) and tournament.entries.filter(player=player, left=Leaving.REMOVED).exists():
        raise Refused("This tournament is not open to you.")
    if tournament.phase == Phase.OPEN and len(board.entrants) >= tournament.places:
        raise Refused(f"This tournament is full: it has {tournament.places} places.")
    if len(board.reserves) >= MOST_RESERVES:
        raise Refused(f"This tournament has begun, and has {MOST_RESERVES} reserves already.")


def enter(
    *, tournament_id: int, character: Character, salt: str = "", has_link: bool = False, as_reserve: bool = False
) -> Entry:
    """Raises `Illegal` for a sheet that does not fit the house rules."""
    with locked_tournament(tournament_id) as board:
        tournament, player = board.tournament, character.owner
        check_may_enter(board, player, has_link=has_link)
        if as_reserve != (tournament.phase == Phase.LIVE):
            too_late = "This tournament has begun, so you can only enter as a reserve."
            raise Refused("A tournament takes reserves only once it has begun." if as_reserve else too_late)
        if character.ruleset != tournament.ruleset:
            raise Refused(f"{character} was not built for {tournament.ruleset_name}.")
        sheets = [
            engine.read_sheet(tournament.rules, character.sheet, tournament.options, seat).clean() for seat in (0, 1)
        ]
        entry = tournament.entries.create(
            **{key: getattr(character, key) for key in ("name", "description", "colour", "portrait_id")},
            player=player,
            character=character,
            sheet=without_blanks(sheets[0]),
            salt=salt or new_secret(),
            is_reserve=as_reserve,
        )
        board.entries[entry.pk] = entry
        if not as_reserve and len(board.entrants) == tournament.places:
            tell(tournament, [tournament.organiser], "every place is taken, and you can start it.", once="full")
        return entry


def withdraw(*, tournament_id: int, player: Player) -> None:
    with locked_tournament(tournament_id) as board:
        if board.tournament.has_ended:
            raise Refused("This tournament has ended.")
        if (entry := board.entry_of(player)) and not entry.left:
            if entry.seed and not board.bracket.has_a_match(entry.seed):
                raise Refused("You have no match left to withdraw from.")
            take_out(board, entry, Leaving.WITHDREW)


def check_may_judge(tournament: Tournament, player: object) -> None:
    _check_welcome(tournament, player)
    if not tournament.panel_size or tournament.panellists.count() >= MOST_PANELLISTS:
        raise Refused("This tournament needs no more judges.")


def join_as_judge(*, tournament_id: int, player: Player) -> None:
    """They also take an empty place in each fight that is under way, unless it is their own."""
    with locked_tournament(tournament_id) as board:
        check_may_judge(board.tournament, player)
        board.tournament.panellists.get_or_create(player=player)
    fill_judges_places(board, [player], by=player)


def stop_judging(*, tournament_id: int, player: Player) -> None:
    """They are given no more fights. Each that they have already has its own way to step down."""
    with locked_tournament(tournament_id) as board:
        board.tournament.panellists.filter(player=player).delete()


def _check_welcome(tournament: Tournament, player: object) -> None:
    if tournament.has_ended:
        raise Refused("This tournament has ended.")
    if tournament.is_read_only:
        raise Refused(f"{tournament.ruleset_name} is not available here now.")
    admission.check_mark(is_mature=tournament.is_mature)
    if isinstance(player, Player) and tournament.organiser_id in admission.kept_from(player):
        raise Refused("This tournament is not open to you.")

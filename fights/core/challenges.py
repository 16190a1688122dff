"""From a challenge to the first move: making one, joining it, and calling it off."""

from collections.abc import Mapping, Sequence

from django.db import transaction

from accounts.links import new_secret
from accounts.models import Player
from characters.models import Character
from fights.core import admission, listing, seating
from fights.core.changes import Refused, locked_fight, redraw_later
from fights.core.log import note_who_owes
from fights.models import Fight, GameMaster, Pace, Phase, Seat
from rulesets.ruleset import Json


@transaction.atomic
def create_challenge(
    *,
    character: Character,
    title: str,
    scene: str = "",
    options: Json | None = None,
    sides: Sequence[int] = (0, 1),
    salt: str = "",
    pace: int = Pace.NONE,
    referee_name: str = "",
    shows_odds: bool = True,
    stakes: str = "",
    content_note: str = "",
    is_mature: bool = False,
    in_lobby: bool = False,
    challenged: Player | None = None,
    knows_challenged: bool = True,
    agrees_to_listing: bool = False,
    is_ranked: bool = False,
) -> Fight:
    """The challenger takes seat 0. `sides` has an entry for each seat. A named referee gets a link of their own."""
    fight = Fight(title=title, scene=scene, ruleset=character.ruleset, pace=pace, invite_secret=new_secret())
    fight.shows_odds, fight.content_note, fight.is_mature = shows_odds, content_note, is_mature
    fight.stakes = stakes
    admission.check_mark(is_mature=fight.is_mature)
    if challenged:
        admission.check_opponent(challenged, by=character.owner, seats=len(sides))
        fight.challenged, fight.knows_challenged = challenged, knows_challenged
    if referee_name:
        fight.referee_name, fight.referee_secret = referee_name, new_secret()
    seating.lay_out(fight, options or {}, sides)
    seating.fill(fight.cast[0], character, character.sheet, character)
    seating.sit(fight.cast[0], character.owner, salt, is_ranked)
    listing.record_consent(fight, character.owner, agrees_to_listing)
    return set_in_lobby(fight_id=fight.pk, player=character.owner, shown=True) if in_lobby and not challenged else fight


@transaction.atomic
def arrange(
    *,
    referee: Player,
    ruleset: str,
    title: str,
    scene: str,
    options: Json,
    sides: Sequence[int],
    pace: int,
    shows_odds: bool = True,
    stakes: str = "",
    content_note: str = "",
    is_mature: bool = False,
    in_lobby: bool = False,
    invited: Mapping[int, Player] | None = None,
    character: Character | None = None,
    game_master: str = GameMaster.RULES_ALONE,
    salt: str = "",
    agrees_to_listing: bool = False,
) -> Fight:
    """A fight under the house rules that its referee has fixed. `invited` keeps seats for players.

    With a `character`, the referee is a game master, who takes seat 0 and may take more.
    """
    fight = Fight(title=title, scene=scene, ruleset=ruleset, pace=pace, referee=referee, invite_secret=new_secret())
    fight.shows_odds, fight.content_note, fight.is_mature = shows_odds, content_note, is_mature
    fight.stakes = stakes
    admission.check_mark(is_mature=fight.is_mature)
    if invited:
        admission.check_invited(list(invited.values()), by=referee)
    fight.game_master = game_master if character else ""
    seating.lay_out(fight, options, sides)
    if character:
        seating.fill(fight.cast[0], character, character.sheet, character)
        seating.sit(fight.cast[0], referee, salt)
        listing.record_consent(fight, referee, agrees_to_listing)
    for number, player in (invited or {}).items():
        fight.cast[number].invited = player
        fight.cast[number].save(update_fields=["invited"])
    return set_in_lobby(fight_id=fight.pk, player=referee, shown=True) if in_lobby else fight


def set_in_lobby(*, fight_id: int, player: Player, shown: bool) -> Fight:
    with locked_fight(fight_id) as fight:
        if player != fight.host:
            raise Refused("That is for whoever made the challenge to decide.")
        if fight.challenged_id or not (places_for_anyone(fight) if shown else places_for(fight, None)):
            raise Refused("This fight has no place left to offer.")
        if shown and not fight.in_lobby:
            admission.check_mark(is_mature=fight.is_mature)
            admission.check_not_too_many(player)
            fight.in_lobby = True
            listing.announce_to_lobby()
        elif fight.in_lobby and not shown:
            # Anyone could have copied the invite from the lobby, so it is replaced.
            fight.in_lobby, fight.invite_secret = False, new_secret()
            listing.announce_to_lobby()
        return fight


def join_as_referee(*, fight_id: int, player: Player) -> Fight:
    with locked_fight(fight_id) as fight:
        if fight.seats_of(player):
            raise Refused("A player cannot referee their own fight. Send this link to someone else.")
        if fight.awaits_referee:
            admission.check_welcome(fight, player, as_referee=True)
            fight.referee = player
            seating.begin_if_full(fight)
        elif fight.referee != player:
            raise Refused("This fight no longer needs a referee.")
        return fight


def join(
    *,
    fight_id: int,
    character: Character,
    seat: int | None = None,
    salt: str = "",
    agrees_to_listing: bool = False,
    is_ranked: bool = False,
) -> Fight:
    """Takes the seat, or another on its side if someone was quicker. The last to join begins the fight."""
    with locked_fight(fight_id) as fight:
        wanted = next((each for each in fight.cast if each.number == seat), None)
        if wanted and wanted.player_id == character.owner_id:
            return fight
        if character.ruleset != fight.ruleset:
            raise Refused(f"{character} was not built for {fight.ruleset_name}.")
        any_side = wanted is None or len(fight.cast) == len(fight.teams)
        places = [p for p in places_for(fight, character.owner) if any_side or (wanted and p.side == wanted.side)]
        if not places:
            raise Refused(why_too_late(fight))
        admission.check_welcome(fight, character.owner)
        place = wanted if wanted in places else places[0]
        seating.fill(place, character, character.sheet, character)
        seating.sit(place, character.owner, salt, is_ranked)
        listing.record_consent(fight, character.owner, agrees_to_listing)
        seating.begin_if_full(fight)
        if fight.in_lobby:
            listing.announce_to_lobby()
        return fight


def why_too_late(fight: Fight) -> str:
    was_withdrawn = fight.phase == Phase.CALLED_OFF and any(seat.is_open for seat in fight.cast)
    return "That challenge has been called off." if was_withdrawn else "That place has just been taken."


def places_for(fight: Fight, player: object) -> list[Seat]:
    """A player may run several fighters in a team fight, but cannot duel themselves. For None, all that are open."""
    if fight.phase != Phase.OPEN or (fight.admits(player) and (len(fight.cast) == 2 or not fight.seats_of(player))):
        return []
    places = [seat for seat in fight.cast if seat.is_open and not fight.is_read_only]
    if player is None:
        return places
    kept = [seat for seat in places if isinstance(player, Player) and seat.invited_id == player.pk]
    return kept or [seat for seat in places if not seat.invited_id]


def places_for_anyone(fight: Fight) -> list[Seat]:
    return [seat for seat in places_for(fight, None) if not seat.invited_id]


def check_not_kept_for_others(fight: Fight, player: object) -> None:
    if places_for(fight, None) and not (places_for(fight, player) or fight.admits(player)):
        raise Refused("The places in this fight are kept for players by name.")


def can_call_off(fight: Fight, player: Player) -> bool:
    """A player can until their own first move, and a referee until anyone's."""
    seats = fight.seats_of(player) or fight.cast
    return fight.is_run_by(player) and not fight.has_ended and not any(seat.last_move for seat in seats)


def call_off(*, fight_id: int, player: Player) -> None:
    with locked_fight(fight_id, by=player) as fight:
        if fight.phase != Phase.CALLED_OFF and not can_call_off(fight, player):
            raise Refused("It is too late to call this fight off.")
        _end_unfought(fight)


def decline(*, fight_id: int, player: Player) -> Fight:
    """A challenge to them is called off. A place that a referee kept for them is open to whoever has the link."""
    with locked_fight(fight_id) as fight:
        if kept := [seat for seat in fight.cast if seat.is_open and seat.invited_id == player.pk]:
            for seat in kept:
                seat.invited = None
            listing.announce_to_lobby()
        elif player != fight.challenged or fight.seats_of(player):
            raise Refused("It is too late to decline this challenge.")
        elif fight.phase == Phase.OPEN:
            fight.is_declined = True
            _end_unfought(fight)
        return fight


def call_off_if_open(*, fight_id: int) -> None:
    with locked_fight(fight_id) as fight:
        if fight.phase == Phase.OPEN:
            _end_unfought(fight)


def abandon(*, fight_id: int) -> None:
    """Ends a fight at any stage, without running its rules."""
    with locked_fight(fight_id) as fight:
        if not fight.has_ended:
            _end_unfought(fight)


def set_watch_link(*, fight_id: int, shared: bool) -> Fight:
    with locked_fight(fight_id) as fight:
        if shared:
            fight.watch_secret = fight.watch_secret or new_secret()
        else:
            listing.revoke_watch_link(fight)
        return fight


def _end_unfought(fight: Fight) -> None:
    if fight.in_lobby:
        listing.announce_to_lobby()
    redraw_later(fight.follows_id)
    fight.phase = Phase.CALLED_OFF
    fight.restart_clock()
    note_who_owes(fight)

"""What a fight shows to the public: its spectator link, and its place in the lists if all its players agree."""

from django.db import transaction

from accounts.links import new_secret
from accounts.models import Player
from fights.core.admission import check_may_write
from fights.core.changes import Refused, locked_fight
from fights.models import Fight, Phase
from runtime import broadcast

TOPIC = "lobby"


def announce_to_lobby() -> None:
    """The open challenges, or the public fights, may look different after the commit."""
    transaction.on_commit(lambda: broadcast.tell(TOPIC))


def set_consent(*, fight_id: int, player: Player, agrees: bool) -> Fight:
    with locked_fight(fight_id) as fight:
        if fight.is_sparring:
            raise Refused("Sparring is never listed.")
        if not fight.seats_of(player):
            raise Refused("That is for the players to decide.")
        record_consent(fight, player, agrees)
        if agrees:
            check_may_write(fight, player)
            if fight.has_banned_person:
                raise Refused("Someone in this fight has left the site, so it cannot be listed.")
            list_if_agreed(fight)
        elif fight.is_listed:
            _unlist(fight)
        return fight


def record_consent(fight: Fight, player: Player, agrees: bool) -> None:
    for seat in fight.seats_of(player):
        if seat.agrees_to_listing != agrees:
            seat.agrees_to_listing = agrees
            seat.save(update_fields=["agrees_to_listing"])


def list_if_agreed(fight: Fight) -> None:
    if fight.phase in (Phase.LIVE, Phase.OVER) and not fight.is_listed and not fight.yet_to_agree_to_listing:
        fight.is_listed, fight.watch_secret = True, fight.watch_secret or new_secret()
        announce_to_lobby()


def revoke_watch_link(fight: Fight) -> None:
    if fight.is_listed:
        # Everyone is asked again, so that whoever revoked it cannot be overruled by a consent that still stood.
        for seat in fight.cast:
            seat.agrees_to_listing = False
        _unlist(fight)
    fight.watch_secret = None


def _unlist(fight: Fight) -> None:
    # Anyone could have copied the link from the list, so it goes too.
    fight.is_listed, fight.watch_secret = False, None
    announce_to_lobby()

from django.db import transaction
from django.db.models import Q

from accounts.models import Player
from accounts.sockets import close_sockets_of
from fights.community.audience.leaving import withdraw
from fights.community.mirrors.models import Mirror
from fights.community.moderation.models import Ban
from fights.community.tournaments.running import go_on_without
from fights.core.access import fights_of
from fights.core.challenges import call_off_if_open, decline
from fights.core.changes import Refused, locked_fight
from fights.core.judges import step_down
from fights.core.listing import announce_to_lobby, revoke_watch_link
from fights.core.rulings.apply import proclaim
from fights.core.rulings.stopping import stop
from fights.models import UNFINISHED, Fight, Pause, Phase, Seat


@transaction.atomic
def ban(*, player: Player, reason: str = "") -> None:
    """Every way in asks for `is_active`: logins, sessions, resume links, sockets and tokens."""
    if player.is_staff:
        raise Refused(f"A {player.role} cannot be banned.")
    Player.objects.filter(pk=player.pk).update(is_active=False)
    Ban.objects.get_or_create(player=player, defaults={"reason": reason})
    player.tokens.all().delete()
    _take_out_of_fights(player)
    withdraw(player)
    transaction.on_commit(lambda: close_sockets_of(player))
    announce_to_lobby()


@transaction.atomic
def lift_ban(*, player: Player) -> None:
    """An account that was closed for another reason stays closed."""
    lifted, _ = Ban.objects.filter(player=player).delete()
    if lifted:
        Player.objects.filter(pk=player.pk).update(is_active=True)
        announce_to_lobby()


def clear_up_after_bans() -> None:
    """A background job, for a fight that began just as its player was banned, and for bans from older releases."""
    for player in Player.objects.filter(ban__isnull=False):
        _take_out_of_fights(player)


@transaction.atomic
def _take_out_of_fights(player: Player) -> None:
    """Afterwards nothing waits on them, and nothing of theirs is listed. A live fight goes on without its referee."""
    for fight_id in player.judging.filter(fight__phase__in=UNFINISHED).values_list("fight", flat=True):
        step_down(fight_id=fight_id, player=player)
    theirs = fights_of(player)
    for fight in (theirs | player.challenges_received.all()).filter(phase=Phase.OPEN):
        call_off_if_open(fight_id=fight.pk)
    for fight_id in set(Seat.objects.filter(invited=player, salt="").values_list("fight", flat=True)):
        decline(fight_id=fight_id, player=player)
    for fight in theirs.filter(Q(is_listed=True) | Q(mirror__isnull=False)):
        _withdraw_consents(fight)
    for fight in theirs.filter(phase=Phase.LIVE):
        if fight.seats_of(player):
            stop(fight_id=fight.pk, player=player, is_their_choice=False)
        elif fight.paused_by == Pause.REFEREE:
            _end_pause(fight, player)
    go_on_without(player)


def _withdraw_consents(fight: Fight) -> None:
    with locked_fight(fight.pk) as fight:
        Mirror.objects.filter(fight=fight).delete()
        if fight.is_listed:
            revoke_watch_link(fight)


def _end_pause(fight: Fight, referee: Player) -> None:
    with locked_fight(fight.pk) as fight:
        fight.paused_by = ""
        fight.restart_clock()
        if not fight.is_read_only:
            proclaim(fight, referee, "The referee has left the site, so the pause is over.")

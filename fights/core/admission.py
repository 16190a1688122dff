"""Who may sit down with whom, and write to whom. No refusal says that there is a block, or whose it is."""

from django.db.models import Case, Exists, OuterRef, Q, QuerySet, When

from accounts.models import PROGRAMS, Player, SiteSettings
from fights.core.changes import Refused
from fights.models import UNFINISHED, Block, Fight, Phase, Seat

MOST_WAITING = 10  # of one player's challenges, in the lobby or by name
MOST_SPARRING = 20  # of one player's fights against the program, under way at once


def kept_from(player: Player) -> QuerySet[Block, int]:
    """The ids of those whom the player has blocked, and of those who have blocked the player."""
    blocks = Block.objects.filter(Q(blocker=player) | Q(blocked=player))
    other = Case(When(blocker=player, then="blocked"), default="blocker")
    return blocks.annotate(other=other).values_list("other", flat=True)


def is_cut_off(fight: Fight, player: Player) -> bool:
    """Whether a block stands between the player and anyone else in the fight."""
    return fight.has_block and not set(kept_from(player)).isdisjoint(person.pk for person in fight.people)


def check_may_write(fight: Fight, player: Player) -> None:
    """Before anything that the others would read, or be told of. It holds both ways, or blocking would be a gag."""
    if is_cut_off(fight, player):
        way_out = " You can still stop it." if fight.phase == Phase.LIVE else ""
        raise Refused(f"You can no longer add to this fight.{way_out}")


def possible_opponents(challenger: object) -> QuerySet[Player]:
    people = Player.objects.filter(is_active=True).exclude(PROGRAMS)
    if isinstance(challenger, Player):
        return people.exclude(pk=challenger.pk).exclude(pk__in=kept_from(challenger))
    return people


def check_opponent(opponent: Player | None, *, by: Player, seats: int) -> None:
    if seats != 2:
        raise Refused("A challenge by name is for one against one. For teams, send the link or use the lobby.")
    if opponent is None or not possible_opponents(by).contains(opponent):
        raise Refused("That player cannot be challenged.")
    check_not_too_many(by)


def check_invited(invited: list[Player], *, by: Player) -> None:
    if possible_opponents(by).filter(pk__in=[each.pk for each in invited]).count() < len(set(invited)):
        raise Refused("One of those players cannot be invited.")
    check_not_too_many(by)


def check_not_too_many(player: Player) -> None:
    theirs = Q(pk__in=player.seats.filter(number=0).values("fight")) | Q(referee=player)
    keeps_a_place = Exists(Seat.objects.filter(fight=OuterRef("pk"), invited__isnull=False))
    is_offered = Q(in_lobby=True) | Q(challenged__isnull=False) | keeps_a_place
    waiting = Fight.objects.filter(theirs, is_offered, phase=Phase.OPEN)
    if waiting.count() >= MOST_WAITING:
        raise Refused(f"You have {MOST_WAITING} challenges waiting in the lobby or by name. Call one off first.")


def check_room_to_spar(player: Player) -> None:
    if player.seats.filter(fight__is_sparring=True, fight__phase__in=UNFINISHED).count() >= MOST_SPARRING:
        raise Refused(f"You have {MOST_SPARRING} sparring fights under way. Finish or stop one first.")


def check_mark(*, is_mature: bool) -> None:
    if is_mature and not SiteSettings.current().allows_mature:
        raise Refused("The host of this site has turned mature fights off.")


def check_welcome(fight: Fight, player: object, *, as_referee: bool = False) -> None:
    """Refuses someone, who may be a stranger still, whom this challenge is not for."""
    check_mark(is_mature=fight.is_mature)
    if fight.challenged_id and player != fight.challenged and not (as_referee or fight.admits(player)):
        raise Refused("This challenge is for one player, by name.")
    people = [seat.player for seat in fight.cast if not seat.is_open] + ([fight.referee] if fight.referee else [])
    if not people or not all(each and each.is_active for each in people):
        raise Refused("Someone in this fight has left the site.")
    expected = {each.pk for each in (*people, *(judge.player for judge in fight.panel)) if each} | fight.named_ids
    if isinstance(player, Player) and expected.intersection(kept_from(player)):
        raise Refused("This fight is not open to you.")

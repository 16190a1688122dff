from django.db import transaction
from django.db.models import Q, QuerySet

from accounts.fields import LONGEST_NAME
from accounts.models import Player
from fights.community.audience import chat, leaving
from fights.community.notices.models import Notice
from fights.community.profiles import agreements
from fights.core.access import involving, naming
from fights.core.challenges import call_off_if_open
from fights.core.changes import locked_fight
from fights.core.judges import step_down
from fights.core.listing import announce_to_lobby
from fights.core.rulings.stopping import stop
from fights.models import Block, Fight, Phase


@transaction.atomic
def block(*, blocker: Player, blocked: Player) -> None:
    Block.objects.get_or_create(blocker=blocker, blocked=blocked, defaults={"name": str(blocked)[:LONGEST_NAME]})
    keep_apart(blocker, blocked)
    Notice.objects.filter(player=blocker, fight__in=shared_fights(blocker, blocked)).mark_read()  # so none is sent


def keep_apart(player: Player, other: Player) -> None:
    """Ends every fight that the two share, since neither can write in it now. It is `player` who stops a live one.

    A judge has no such power, and steps down instead.
    """
    for fight_id in shared_fights(player, other).filter(judges__player=player).values_list("pk", flat=True):
        step_down(fight_id=fight_id, player=player)
    for fight_id in shared_fights(player, other).values_list("pk", flat=True):
        call_off_if_open(fight_id=fight_id)
        fight = _note_blocks(fight_id)
        if fight.phase == Phase.LIVE:
            stop(fight_id=fight_id, player=player)
    leaving.separate(player, other)
    announce_to_lobby()


@transaction.atomic
def lift(*, blocker: Player, blocked: Player) -> None:
    blocker.blocks.filter(blocked=blocked).delete()
    for fight_id in shared_fights(blocker, blocked).values_list("pk", flat=True):
        _note_blocks(fight_id)
    for each in (blocker, blocked):
        chat.redraw_where_heard(each)
    announce_to_lobby()


def lift_all(player: Player) -> None:
    for each in Block.objects.filter(Q(blocker=player) | Q(blocked=player)):
        lift(blocker=each.blocker, blocked=each.blocked)


def shared_fights(player: Player, other: Player) -> QuerySet[Fight]:
    return Fight.objects.filter(*(involving(each) | naming(each) for each in (player, other))).order_by("pk")


def _note_blocks(fight_id: int) -> Fight:
    with locked_fight(fight_id) as fight:
        fight.has_block = Block.objects.filter(blocker__in=fight.people, blocked__in=fight.people).exists()
        fight.talk_edits += 1
        if fight.has_block:
            agreements.lapse_all(fight)
        return fight

"""A guest turns out to have an account already, and brings what they have made into it."""

from functools import partial
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Q

from accounts.models import Player
from accounts.sockets import close_sockets_of
from fights.community.audience.leaving import recount_for
from fights.community.lobby.blocks import keep_apart
from fights.community.privacy.player_columns import PLAYER_COLUMNS, Fate, PlayerColumn
from fights.community.seasons.results import join_lines_of
from fights.core.access import fights_of, naming
from fights.core.admission import kept_from
from fights.core.changes import locked_fight
from fights.core.rulings.proposals import open_proposal
from fights.models import UNFINISHED, Block, Fight
from runtime.merging import hand_over


@transaction.atomic
def merge_guest(guest: Player, player: Player, **signal: Any) -> None:
    if _concerning(guest) & _concerning(player):
        raise ValidationError("This guest and that account are in the same fight, so they cannot become one player.")
    if _entered_by(guest) & _entered_by(player):
        raise ValidationError("This guest and that account have both entered one tournament. Wait until it has ended.")
    for fight_id in list(fights_of(guest).values_list("pk", flat=True)):
        with locked_fight(fight_id) as fight:  # it stays locked until the commit, and then its readers are told
            if proposal := open_proposal(fight):
                proposal.agreed = [player.pk if each == guest.pk else each for each in proposal.agreed]
                proposal.save(update_fields=["agreed"])
    Block.objects.filter(blocker__in=(guest, player), blocked__in=(guest, player)).delete()
    for column in PLAYER_COLUMNS:
        if column.follows_a_guest:
            _move(column, guest, player)
    Player.objects.filter(pk=guest.pk).delete()
    recount_for(player)
    join_lines_of(player)
    for other in Player.objects.filter(pk__in=kept_from(player)):
        keep_apart(player, other)
    transaction.on_commit(partial(close_sockets_of, guest))


def _concerning(player: Player) -> set[int]:
    fights = Fight.objects.filter(Q(pk__in=fights_of(player).values("pk")) | naming(player))
    return set(fights.values_list("pk", flat=True))


def _entered_by(player: Player) -> set[int]:
    entries = player.entries.filter(Q(left="") | Q(seed__isnull=False), tournament__phase__in=UNFINISHED)
    return set(entries.values_list("tournament", flat=True))


def _move(column: PlayerColumn, guest: Player, player: Player) -> None:
    rows = column.rows_of(guest)
    if column.fate is Fate.UNSIGNED:
        rows.update(**{column.link: player})
    else:
        hand_over(rows, column.link, player)

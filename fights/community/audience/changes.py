"""How the audience changes anything, and who may."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from django.db import transaction
from django.db.models import Q

from accounts.models import Player
from fights.core.changes import Refused
from fights.core.loading import load_fight
from fights.live.rooms import wake_addons
from fights.models import Block, Fight

UNWELCOME = "You can read this fight, but not take part."  # it does not say that there is a block


@contextmanager
def locked_audience(fight_id: int) -> Iterator[Fight]:
    """The fight, with its next `audience_version`. Its own version stays, so no desk or post is drawn again."""
    with transaction.atomic():
        fight = load_fight(fight_id, lock=True)
        fight.audience_version += 1
        yield fight
        fight.save(update_fields=["audience_version"])
        transaction.on_commit(partial(wake_addons, fight_id))


def kept_out(fight: Fight) -> set[int]:
    """The ids of those who have a block, either way, with someone in the fight."""
    return {other for _, other in blocks_of({person.pk for person in fight.people})}


def blocks_of(player_ids: set[int]) -> list[tuple[int, int]]:
    """Pairs of one of these players, and someone who is kept from them."""
    blocks = Block.objects.filter(Q(blocker__in=player_ids) | Q(blocked__in=player_ids))
    pairs = blocks.order_by().values_list("blocker", "blocked")
    return [(one, other) for pair in pairs for one, other in (pair, pair[::-1]) if one in player_ids]


def check_welcome(fight: Fight, player: Player) -> None:
    if player.pk in kept_out(fight):
        raise Refused(UNWELCOME)

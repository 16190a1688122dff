"""Work that need not commit with a change follows it afterwards: once, across crashes and processes."""

import logging
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from time import monotonic

from django.db import OperationalError, transaction
from django.db.models import Exists, OuterRef, Q

from fights.core.loading import load_fight
from fights.models import Change, Cursor, Fight
from runtime.rows import has_rows, is_an_id, rows, update_rows

RETRY_SECONDS = 60

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Follower:
    """`take` is given each change in order, with the fight as it is now, which may be several changes later."""

    name: str  # stored with its cursors, so it never changes
    take: Callable[[Fight, Change], None]
    only: Q = field(default_factory=Q)  # the changes that are worth a transaction. It may be given others with them
    stuck_until: dict[int, float] = field(default_factory=dict)  # by fight

    def catch_up(self, only_fight: int | None = None) -> None:
        """Takes every change that it has not had."""
        if only_fight is None:
            behind = self.fights_behind()
        else:
            has_changes = is_an_id(only_fight) and has_rows(Change, "fight_id = %s", only_fight)
            behind = [only_fight] if has_changes and not self.is_stuck_on(only_fight) else []
        for fight_id in behind:
            _follow(fight_id, [self])

    def fights_behind(self) -> list[int]:
        behind = Change.objects.filter(~self.has_had()).order_by("pk").values_list("fight", flat=True)
        return [fight_id for fight_id in dict.fromkeys(behind) if not self.is_stuck_on(fight_id)]

    def is_stuck_on(self, fight_id: int) -> bool:
        return self.stuck_until.get(fight_id, 0) > monotonic()

    def has_had(self) -> Q:
        """Or has no use for."""
        cursors = Cursor.objects.filter(follower=self.name, fight=OuterRef("fight"), version__gte=OuterRef("version"))
        return ~self.only | Q(Exists(cursors))


followers: list[Follower] = []  # an app adds its own, as it gets ready


def follow_changes() -> None:
    """The background job."""
    if not has_rows(Change, "TRUE"):
        return
    behind: dict[int, list[Follower]] = defaultdict(list)
    for follower in followers:
        for fight_id in follower.fights_behind():
            behind[fight_id].append(follower)
    for fight_id, those in behind.items():
        _follow(fight_id, those)
    Change.objects.filter(*(follower.has_had() for follower in followers)).delete()


def _follow(fight_id: int, those: list[Follower]) -> None:
    """They share one transaction, which is cheaper, unless one of them fails."""
    try:
        _take_changes(fight_id, those)
    except Fight.DoesNotExist:
        return  # deleted meanwhile, and its changes with it
    except OperationalError:
        raise  # the database is away, and the changes will keep
    except Exception:
        if len(those) > 1:
            for follower in those:
                _follow(fight_id, [follower])
            return
        logger.exception("The %s follower is stuck on fight %s, and will try again", those[0].name, fight_id)
        those[0].stuck_until[fight_id] = monotonic() + RETRY_SECONDS


@transaction.atomic
def _take_changes(fight_id: int, those: list[Follower]) -> None:
    """What `take` writes commits with the cursor. The lock keeps out a second process, and a second change."""
    fight = load_fight(fight_id, lock=True)
    cursors = {cursor.follower: cursor for cursor in rows(Cursor, "fight_id = %s", fight_id)}
    changes = rows(Change, "fight_id = %s ORDER BY version", fight_id)
    for follower in those:
        cursor = cursors.get(follower.name)
        if not (new := [change for change in changes if not cursor or change.version > cursor.version]):
            continue
        for change in new:
            follower.take(fight, change)
        if cursor:
            update_rows(Cursor, {"version": new[-1].version}, "id = %s", cursor.pk)
        else:
            Cursor.objects.create(follower=follower.name, fight=fight, version=new[-1].version)

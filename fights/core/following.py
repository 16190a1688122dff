"""Work that need not commit with a change follows it afterwards: once, across crashes and processes."""

import logging
from collections.abc import Callable
from dataclasses import dataclass, field
from time import monotonic

from django.db import OperationalError, transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from fights.core.loading import load_fight
from fights.models import Change, Cursor, Fight
from runtime.rows import has_rows, is_an_id, rows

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
        if only_fight and not (is_an_id(only_fight) and has_rows(Change, "fight_id = %s", only_fight)):
            return  # as is usual, and much cheaper to learn
        changes = Change.objects.filter(fight=only_fight) if only_fight else Change.objects.all()
        behind = changes.filter(~self.has_had()).order_by("pk").values_list("fight", flat=True)
        for fight_id in dict.fromkeys(behind):
            try:
                if self.stuck_until.get(fight_id, 0) < monotonic():
                    self._take_changes(fight_id)
            except Fight.DoesNotExist:
                continue  # deleted meanwhile, and its changes with it
            except OperationalError:
                raise  # the database is away, and the changes will keep
            except Exception:
                logger.exception("The %s follower is stuck on fight %s, and will try again", self.name, fight_id)
                self.stuck_until[fight_id] = monotonic() + RETRY_SECONDS

    def has_had(self) -> Q:
        """Or has no use for."""
        return ~self.only | Q(Exists(self._cursors().filter(fight=OuterRef("fight"), version__gte=OuterRef("version"))))

    @transaction.atomic
    def _take_changes(self, fight_id: int) -> None:
        """What `take` writes commits with the cursor. The lock keeps out a second process, and a second change."""
        fight = load_fight(fight_id, lock=True)
        found = rows(Cursor, "follower = %s AND fight_id = %s", self.name, fight_id)
        cursor = found[0] if found else Cursor(follower=self.name, fight=fight, version=0)
        for change in rows(Change, "fight_id = %s AND version > %s ORDER BY version", fight_id, cursor.version):
            self.take(fight, change)
            cursor.version = change.version
        cursor.save()

    def _cursors(self) -> QuerySet[Cursor]:
        return Cursor.objects.filter(follower=self.name)


followers: list[Follower] = []  # an app adds its own, as it gets ready


def follow_changes() -> None:
    """The background job."""
    if Change.objects.exists():
        for follower in followers:
            follower.catch_up()
        Change.objects.filter(*(follower.has_had() for follower in followers)).delete()

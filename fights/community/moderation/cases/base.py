from typing import Any, ClassVar, Generic, TypeVar

from django.contrib import messages
from django.db.models import Model, QuerySet
from django.http import HttpRequest

from accounts.guests import player_or_404
from accounts.models import Player
from fights.community.moderation.models import Report
from fights.community.moderation.staff import log, not_about
from fights.core.changes import Refused

M = TypeVar("M", bound=Model)


def dismissed(reports_closed: int) -> str:
    if not reports_closed:
        raise Refused("That was decided while you were reading it, so nothing was dismissed.")
    return "Dismissed."


class Case(Generic[M]):
    """One row, with buttons that decide about it, and no field to edit."""

    model: type[M]
    template: ClassVar[str]
    list_page: ClassVar[str]  # the name of its route
    whose: ClassVar[str]  # the column of the player whom it is about
    listed_with: ClassVar[tuple[str, ...]]  # the related rows that a list shows

    def __init__(self, row: M) -> None:
        self.row = row

    @classmethod
    def may(cls, staff: Player, action: str) -> bool:
        about = cls.model._meta
        return staff.is_staff and staff.has_perm(f"{about.app_label}.{action}_{about.model_name}")

    @classmethod
    def open_to(cls, staff: Player) -> QuerySet[M]:
        rows = not_about(staff, cls.model._default_manager.all(), cls.whose)
        return rows if cls.may(staff, "change") or cls.may(staff, "view") else rows.none()

    @property
    def player(self) -> Player | None:
        raise NotImplementedError

    @property
    def begins(self) -> str:
        """For its line in a list."""
        return ""

    def details(self) -> dict[str, Any]:
        """The context for `template`, which alone chooses what is shown."""
        raise NotImplementedError

    def decide(self, request: HttpRequest, decision: str) -> str:
        """Carries out the button that was pressed, and says what was done. It may raise `Refused`."""
        raise NotImplementedError

    def stays_after(self, decision: str) -> bool:
        """Whether there may be more to decide on the same page."""
        return False

    def carry_out(self, request: HttpRequest, decision: str) -> bool:
        staff, heading, player = player_or_404(request), str(self.row), self.player
        try:
            if not self.may(staff, "change"):
                raise Refused("Your account may look, but not decide.")
            done = self.decide(request, decision)
        except Refused as refusal:
            messages.error(request, str(refusal))
            return False
        report = self.row if isinstance(self.row, Report) else None
        log(staff, done, subject="" if isinstance(self.row, Player) else heading, player=player, report=report)
        messages.success(request, f"{heading}: {done}")
        return True

"""Hosts and moderators. A host is a superuser, and a moderator is staff with the permissions below."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

from django.contrib.auth.models import Permission
from django.contrib.auth.views import redirect_to_login
from django.db import transaction
from django.db.models import Model, QuerySet
from django.http import Http404, HttpRequest, HttpResponse

from accounts.models import Player
from fights.community.moderation.models import Decision, Report
from fights.community.notices.models import Kind, Notice
from fights.community.notices.telling import is_a_person
from fights.core.changes import Refused

HOSTING = "accounts.change_sitesettings"
MODERATING = ("change_report", "change_hiddenpost", "change_hiddenwords", "change_player")

View = Callable[..., HttpResponse]
M = TypeVar("M", bound=Model)


def for_staff(*permissions: str) -> Callable[[View], View]:
    """To any other player, the page is not there."""

    def guard(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
            if not request.user.is_authenticated:
                return redirect_to_login(request.get_full_path(), "account_login")
            if not (request.user.is_staff and request.user.has_perms(permissions)):
                raise Http404
            return view(request, *args, **kwargs)

        return guarded

    return guard


def not_about(staff: Player, rows: QuerySet[M], column: str) -> QuerySet[M]:
    """A moderator does not judge their own words, or learn who reported them. A host may have nobody else to."""
    return rows if staff.is_superuser else rows.exclude(**{column: staff.pk})


@transaction.atomic
def make_moderator(player: Player) -> None:
    if player.is_guest or not is_a_person(player):
        raise Refused("A moderator needs an account that they can log in to.")
    Player.objects.filter(pk=player.pk).update(is_staff=True)
    ours = Permission.objects.filter(content_type__app_label__in=("accounts", "moderation"))
    player.user_permissions.add(*ours.filter(codename__in=MODERATING))


@transaction.atomic
def dismiss_moderator(player: Player) -> None:
    Player.objects.filter(pk=player.pk).update(is_staff=False)
    player.user_permissions.clear()
    player.groups.clear()
    Notice.objects.filter(player=player, kind=Kind.REPORT).delete()


def log(
    maker: Player, text: str, *, subject: str = "", player: Player | None = None, report: Report | None = None
) -> None:
    Decision.objects.create(maker=maker, text=text, subject=subject, player=player, report=report)

from typing import Any

from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.contrib.admin.options import get_content_type_for_model
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.http import HttpRequest

from accounts.fields import ProseField
from accounts.models import Player
from fights.community.moderation import bans, hiding, words
from fights.community.moderation.admin.cases import CaseAdmin
from fights.community.moderation.models import LONGEST_REMARK, Ban, HiddenPost
from fights.community.moderation.reports import WHAT_IT_IS_OF
from fights.core.changes import Refused


class BanFilter(admin.SimpleListFilter):
    title, parameter_name = "ban", "banned"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("yes", "Banned")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Player]) -> QuerySet[Player]:
        return queryset.filter(ban__isnull=False) if self.value() else queryset


class PlayerAdmin(CaseAdmin):
    case_template = "admin/player_case.html"
    list_display = ("player", "account", "standing", "date_joined")
    list_filter = (BanFilter,)
    list_select_related = ("ban",)
    ordering = ("-pk",)
    search_fields = ("name", "=username")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Player]:
        return Player.objects.exclude(username__contains=" ")  # only a program's has a space

    @admin.display(ordering="name")
    def player(self, player: Player) -> str:
        return str(player)

    def account(self, player: Player) -> str:
        return "A guest" if player.is_guest else player.username

    def standing(self, player: Player) -> str:
        return "Banned" if hasattr(player, "ban") else "Host" if player.is_staff else ""

    def details(self, case: Player) -> dict[str, Any]:
        return {
            "ban": Ban.objects.filter(player=case).first(),
            "reported": case.reports_against.values(*WHAT_IT_IS_OF).distinct().count(),
            "hidden": HiddenPost.objects.filter(post__author=case).count() + case.hidden_words.count(),
            "can_hide_name": words.in_name(case).can_be_hidden,
        }

    def decide(self, request: HttpRequest, case: Player, decision: str) -> str:
        match decision:
            case "ban":
                return ban_as_asked(request, case)
            case "hide-name":
                hiding.hide_words(words.in_name(case))
                return "Their name is hidden."
            case "lift":
                bans.lift_ban(player=case)
                return "The ban is lifted."
        raise Refused("Press one of the buttons.")


def ban_as_asked(request: HttpRequest, player: Player | None) -> str:
    if not request.user.has_perm("accounts.change_player"):
        raise Refused("Your account may not ban.")
    if player is None or " " in player.username:
        raise Refused("There is nobody to ban.")
    try:
        reason = ProseField(longest=LONGEST_REMARK).clean(request.POST.get("text"))
    except ValidationError as error:
        raise Refused(error.messages[0]) from None
    bans.ban(player=player, reason=reason)
    return "Banned."


def forget_history(instance: Player, **signal: Any) -> None:
    """The admin's log has the player's name, which must not outlive their account."""
    LogEntry.objects.filter(content_type=get_content_type_for_model(instance), object_id=str(instance.pk)).delete()

from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.http import HttpRequest

from accounts.fields import ProseField
from accounts.models import PROGRAMS, Player
from fights.community.moderation import bans, hiding, staff, words
from fights.community.moderation.cases.base import Case
from fights.community.moderation.models import LONGEST_COMMENT, Ban, HiddenPost
from fights.community.moderation.reports import WHAT_IT_IS_OF
from fights.core.changes import Refused

DECISIONS_SHOWN = 20


class PlayerCase(Case[Player]):
    model, list_page, whose = Player, "players", "pk"
    listed_with = ("ban",)
    template = "staff/player_case.html"

    @classmethod
    def open_to(cls, staff: Player) -> QuerySet[Player]:
        return super().open_to(staff).exclude(PROGRAMS)

    @property
    def player(self) -> Player:
        return self.row

    def details(self) -> dict[str, Any]:
        player = self.row
        return {
            "ban": Ban.objects.filter(player=player).first(),
            "reported": player.reports_against.values(*WHAT_IT_IS_OF).distinct().count(),
            "hidden": HiddenPost.objects.filter(post__author=player).count() + player.hidden_words.count(),
            "can_hide_name": words.in_name(player).can_be_hidden,
            "decisions": player.decisions_about.select_related("maker", "player").order_by("-pk")[:DECISIONS_SHOWN],
        }

    def stays_after(self, decision: str) -> bool:
        return True

    def decide(self, request: HttpRequest, decision: str) -> str:
        match decision:
            case "ban":
                return ban_as_asked(request, self.row)
            case "hide-name":
                hiding.hide_words(words.in_name(self.row))
                return "Their name is hidden."
            case "lift":
                bans.lift_ban(player=self.row)
                return "The ban is lifted."
            case "make-moderator" | "dismiss-moderator" if self.row.is_superuser or not request.user.is_superuser:
                raise Refused("Only a host chooses moderators, and a host stays a host.")
            case "make-moderator":
                staff.make_moderator(self.row)
                return "Made a moderator."
            case "dismiss-moderator":
                staff.dismiss_moderator(self.row)
                return "No longer a moderator."
        raise Refused("Press one of the buttons.")


def ban_as_asked(request: HttpRequest, player: Player | None) -> str:
    if not request.user.has_perm("accounts.change_player"):
        raise Refused("Your account may not ban.")
    if player is None or player.is_program:
        raise Refused("There is nobody to ban.")
    try:
        reason = ProseField(longest=LONGEST_COMMENT).clean(request.POST.get("text"))
    except ValidationError as error:
        raise Refused(error.messages[0]) from None
    bans.ban(player=player, reason=reason)
    return "Banned."

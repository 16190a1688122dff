"""The rulebooks that staff have a say in. A private one is not among them until somebody reports it."""

from typing import Any

from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.http import HttpRequest

from accounts.models import Player
from fights.community.moderation import rulebooks
from fights.community.moderation.cases.base import Case, dismissed
from fights.community.moderation.cases.masking import masked
from fights.community.moderation.cases.passages import Passage
from fights.community.moderation.models import Outcome, Report
from fights.community.moderation.staff import HOSTING
from fights.core.changes import Refused
from rulebooks.lookup import MOST_FEATURED
from rulebooks.models import Rulebook

REPORTS_SHOWN = 50
VERSIONS_SHOWN = 4


class RulebookCase(Case[Rulebook]):
    model, list_page, whose = Rulebook, "staff_rulebooks", "author"
    listed_with = ("author",)
    template = "staff/rulebook_case.html"

    @classmethod
    def may(cls, staff: Player, action: str) -> bool:
        return staff.is_staff and staff.has_perm(f"moderation.{action}_report")

    @classmethod
    def open_to(cls, staff: Player) -> QuerySet[Rulebook]:
        is_reported = Exists(Report.objects.filter(version__rulebook=OuterRef("pk")))
        return super().open_to(staff).filter(Q(is_listed=True) | Q(is_hidden=True) | is_reported)

    @property
    def player(self) -> Player | None:
        return self.row.author

    def details(self) -> dict[str, Any]:
        book = self.row
        filed = Report.objects.filter(version__rulebook=book).select_related("reporter", "version").order_by("-pk")
        waiting = Count("reports", filter=Q(reports__outcome=Outcome.OPEN))
        versions = book.versions.annotate(waiting=waiting).order_by("-waiting", "-number")[:VERSIONS_SHOWN]
        shown = [each for each in versions if each.waiting] or versions[:1]
        return {
            "passages": [Passage(f"Version {each.number}", masked(each.text), book.author) for each in shown],
            "reports": [(each, masked(each.text)) for each in filed[:REPORTS_SHOWN]],
            "is_open": any(each.waiting for each in versions),
        }

    def decide(self, request: HttpRequest, decision: str) -> str:
        book = self.row
        match decision:
            case "hide":
                rulebooks.hide(book)
                return "Hidden."
            case "restore":
                rulebooks.restore(book)
                return "It can be read and played again."
            case "dismiss":
                return dismissed(rulebooks.close_reports(book, Outcome.DISMISSED))
            case "feature" | "unfeature" if not request.user.has_perm(HOSTING):
                raise Refused("Only a host chooses what is featured.")
            case "feature":
                if Rulebook.objects.filter(is_featured=True).count() >= MOST_FEATURED:
                    raise Refused(f"The menus have room for {MOST_FEATURED}. Stop featuring another first.")
                if not Rulebook.objects.filter(pk=book.pk, is_listed=True).update(is_featured=True):
                    raise Refused("Only one that its author has listed can be featured.")
                return "It is on the menus. Under “Rules to fight by”, you can make it the default."
            case "unfeature":
                Rulebook.objects.filter(pk=book.pk).update(is_featured=False)
                return "It is off the menus."
        raise Refused("Press one of the buttons.")

"""The report queue, and what has been hidden."""

from collections.abc import Iterator
from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.text import Truncator

from accounts.models import Player
from fights.community.moderation import hiding, reports
from fights.community.moderation.admin import passages
from fights.community.moderation.admin.cases import CaseAdmin
from fights.community.moderation.admin.masking import masked
from fights.community.moderation.admin.players import ban_as_asked
from fights.community.moderation.models import HiddenPost, HiddenWords, Outcome, Report, Subject
from fights.core.changes import Refused

REPORTS_SHOWN = 50
BEGINNING = 80


class ReportedAdmin(CaseAdmin):
    """A report's page, which a hidden post shares."""

    case_template = "admin/post_case.html"

    def report_in(self, case: Report | HiddenPost) -> Report:
        return case if isinstance(case, Report) else reports.of_post(case.post)

    @admin.display(description="fight")
    def title(self, case: Report | HiddenPost) -> str:
        return masked(self.report_in(case).fight.title)

    @admin.display(description="writer")
    def by(self, case: Report | HiddenPost) -> Player | None:
        return self.report_in(case).writer

    def begins(self, case: Report | HiddenPost) -> str:
        return Truncator(masked(passages.beginning(self.report_in(case)))).chars(BEGINNING)

    def details(self, case: Report | HiddenPost) -> dict[str, Any]:
        report = self.report_in(case)
        filed = reports.alike(report).select_related("reporter").order_by("-pk")
        post = report.post if report.subject == Subject.POST else None
        has_words = any(each.can_be_hidden for each in passages.reported_words(report))
        return {
            "report": report,
            "post": post,
            "can_hide": has_words or (post and not post.is_hidden),
            "fight_title": self.title(case),
            "passages": passages.reported(report),
            "nearby": passages.passages(passages.words_nearby(report)),
            "history": list(passages.history(report)),
            "before": list(passages.lead_up(report)),
            "reports": [(each, masked(each.text)) for each in filed[:REPORTS_SHOWN]],
            "is_open": filed.filter(outcome=Outcome.OPEN).exists(),
        }

    def stays_after(self, decision: str) -> bool:
        return decision == "ban" or decision.startswith("hide:")

    def decide(self, request: HttpRequest, case: Report | HiddenPost, decision: str) -> str:
        report = self.report_in(case)
        match decision.split(":"):
            case ["hide"]:
                return self._hide(request, report)
            case ["hide", key]:
                return self._hide_one(report, key)
            case ["ban"]:
                return ban_as_asked(request, report.writer)
            case ["hide-and-ban"]:
                return f"{ban_as_asked(request, report.writer)} {self._hide(request, report)}"
            case ["restore"] if report.post:
                hiding.restore(report.post)
                return "The post is shown again."
            case ["dismiss"]:
                reports.close(report, Outcome.DISMISSED)
                return "Dismissed."
        raise Refused("Press one of the buttons.")

    def _hide(self, request: HttpRequest, report: Report) -> str:
        post = report.post if report.subject == Subject.POST else None
        refusals = hiding.hide(post) if post else hiding.hide_each(passages.reported_words(report))
        for refusal in set(refusals):
            messages.warning(request, f"Some words could not be hidden. {refusal}")
        reports.close(report, Outcome.HIDDEN)
        return "Hidden."

    def _hide_one(self, report: Report, key: str) -> str:
        offered = {each.key: each for each in passages.reported_words(report) + passages.words_nearby(report)}
        if key not in offered:
            raise Refused("Those words have been changed or hidden since. Look again.")
        hiding.hide_words(offered[key])
        reports.close(report, Outcome.HIDDEN)
        return "Those words are hidden."


class OutcomeFilter(admin.SimpleListFilter):
    """Shows the open reports unless it is asked for others."""

    title = parameter_name = "outcome"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return Outcome.choices

    def value(self) -> str:
        return super().value() or Outcome.OPEN

    def choices(self, changelist: Any) -> Iterator[Any]:
        _, *without_all = super().choices(changelist)
        yield from without_all

    def queryset(self, request: HttpRequest, queryset: QuerySet[Report]) -> QuerySet[Report]:
        return queryset.filter(outcome=self.value())


class ReportAdmin(ReportedAdmin):
    list_display = ("reason", "begins", "by", "title", "created_at")
    list_filter = (OutcomeFilter,)
    list_select_related = ("fight", "writer", "post__hidden", "remark", "seat")
    ordering = ("-pk",)
    actions = ("hide", "dismiss")

    @admin.action(description="Hide what was reported")
    def hide(self, request: HttpRequest, chosen: QuerySet[Report]) -> None:
        for report in chosen:
            self.carry_out(request, Report.objects.get(pk=report.pk), "hide")  # the last may have altered its fight

    @admin.action(description="Dismiss the reports")
    def dismiss(self, request: HttpRequest, chosen: QuerySet[Report]) -> None:
        for report in chosen:
            self.carry_out(request, report, "dismiss")


class HiddenPostAdmin(ReportedAdmin):
    list_display = ("__str__", "begins", "by", "title", "created_at")
    list_select_related = ("post__fight", "post__author", "post__seat")
    ordering = ("-pk",)


class HiddenWordsAdmin(CaseAdmin):
    case_template = "admin/words_case.html"
    list_display = ("placeholder", "kind", "begins", "writer", "created_at")
    list_select_related = ("writer",)
    ordering = ("-pk",)
    search_fields = ("placeholder",)

    def begins(self, case: HiddenWords) -> str:
        return Truncator(masked(case.text)).chars(BEGINNING)

    def details(self, case: HiddenWords) -> dict[str, Any]:
        earlier = [passages.Passage("Before it was edited", masked(text)) for text, _ in reversed(case.earlier)]
        return {"passages": [passages.Passage(case.get_kind_display(), masked(case.text), case.writer), *earlier]}

    def decide(self, request: HttpRequest, case: HiddenWords, decision: str) -> str:
        if decision != "restore":
            raise Refused("Press one of the buttons.")
        hiding.restore_words(case)
        return "The words are shown again."

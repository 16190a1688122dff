"""The report queue, and the hidden posts. The host reads only what was reported, and what led up to it."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.text import Truncator

from accounts.models import Player
from fights.community.moderation import hiding
from fights.community.moderation.admin.cases import CaseAdmin
from fights.community.moderation.admin.masking import masked
from fights.community.moderation.models import HiddenPost, Outcome, Report
from fights.community.moderation.reports import close_reports
from fights.core.changes import Refused
from fights.models import Post
from rulesets.words import named

POSTS_BEFORE = 3
REPORTS_SHOWN = 50


class Passage(NamedTuple):
    """As it was typed, so that no spoiler or link hides anything from the host."""

    heading: str
    text: str
    writer: Player | None = None


def words_of(post: Post) -> Post | HiddenPost:
    return post.hidden if post.is_hidden else post


def passages(post: Post) -> Iterator[Passage]:
    words = words_of(post)
    yield Passage(f"Post {post.number}: {post.byline}", masked(words.text), post.author)
    if events := words.events or post.events:
        yield Passage("The referee’s lines", masked(named("\n".join(map(str, events)), post.fight.names)))
    if words.telling and post.teller:
        yield Passage(f"{post.teller} tells it", masked(words.telling), post.teller.player)


def history(post: Post) -> Iterator[Passage]:
    for edit in words_of(post).edits.all():
        where = ", under the roll" if edit.part == "telling" else ""
        yield Passage(f"Until {edit.replaced_at:%d %b %Y, %H:%M} UTC{where}", masked(edit.text))


class PostCaseAdmin(CaseAdmin):
    case_template = "admin/post_case.html"

    @admin.display(description="fight")
    def fight(self, case: Report | HiddenPost) -> str:
        return masked(case.post.fight.title)

    @admin.display(description="writer")
    def writer(self, case: Report | HiddenPost) -> Player | None:
        return case.post.author

    @admin.display(description="begins")
    def begins(self, case: Report | HiddenPost) -> str:
        words = words_of(case.post)
        return Truncator(masked(words.text or words.telling)).chars(80)

    def details(self, case: Report | HiddenPost) -> dict[str, Any]:
        post = case.post
        before = post.fight.posts.filter(number__range=(post.number - POSTS_BEFORE, post.number - 1))
        reports = post.reports.select_related("reporter").order_by("-pk")
        return {
            "post": post,
            "fight_title": self.fight(case),
            "passages": list(passages(post)),
            "history": list(history(post)),
            "before": [passage for each in before for passage in passages(each)],
            "reports": [(report, masked(report.text)) for report in reports[:REPORTS_SHOWN]],
            "is_open": reports.filter(outcome=Outcome.OPEN).exists(),
        }

    def decide(self, request: HttpRequest, case: Report | HiddenPost, decision: str) -> str:
        match decision:
            case "hide":
                hiding.hide(case.post)
                return "The post is hidden."
            case "restore":
                hiding.restore(case.post)
                return "The post is shown again."
            case "dismiss":
                close_reports(case.post, Outcome.DISMISSED)
                return "Dismissed."
        raise Refused("Press one of the buttons.")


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


class ReportAdmin(PostCaseAdmin):
    list_display = ("reason", "begins", "writer", "fight", "created_at")
    list_filter = (OutcomeFilter,)
    list_select_related = ("post__fight", "post__author", "post__hidden")
    ordering = ("-pk",)
    actions = ("hide", "dismiss")

    @admin.action(description="Hide the posts")
    def hide(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        for report in reports:
            self.carry_out(request, report, "hide")

    @admin.action(description="Dismiss the reports")
    def dismiss(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        for report in reports:
            self.carry_out(request, report, "dismiss")


class HiddenPostAdmin(PostCaseAdmin):
    list_display = ("__str__", "begins", "writer", "fight", "created_at")
    list_select_related = ("post__fight", "post__author")
    ordering = ("-pk",)

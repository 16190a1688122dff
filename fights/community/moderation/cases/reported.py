"""Reports, and what has been hidden."""

from typing import Any, TypeVar

from django.contrib import messages
from django.http import HttpRequest
from django.utils.functional import cached_property
from django.utils.text import Truncator

from accounts.models import Player
from fights.community.moderation import hiding, reports, rulebooks
from fights.community.moderation.cases import passages
from fights.community.moderation.cases.base import Case, dismissed
from fights.community.moderation.cases.masking import masked
from fights.community.moderation.cases.players import ban_as_asked
from fights.community.moderation.models import HiddenPost, HiddenWords, Outcome, Report, Subject
from fights.core.changes import Refused

REPORTS_SHOWN = 50
BEGINNING = 80

R = TypeVar("R", Report, HiddenPost)


class ReportedCase(Case[R]):
    """A report's page, which a hidden post shares."""

    template = "staff/post_case.html"

    @cached_property
    def report(self) -> Report:
        row: Report | HiddenPost = self.row
        return row if isinstance(row, Report) else reports.of_post(row.post)

    @property
    def player(self) -> Player | None:
        return self.report.writer

    @property
    def title(self) -> str:
        return masked(self.report.place.title) if self.report.place else "a rulebook"

    @property
    def begins(self) -> str:
        return Truncator(masked(passages.beginning(self.report))).chars(BEGINNING)

    def details(self) -> dict[str, Any]:
        report = self.report
        filed = reports.alike(report).select_related("reporter").order_by("-pk")
        post = report.post if report.subject == Subject.POST else None
        has_words = any(each.can_be_hidden for each in passages.reported_words(report))
        return {
            "report": report,
            "post": post,
            "can_hide": has_words or (post and not post.is_hidden),
            "fight_title": self.title,
            "passages": passages.reported(report),
            "nearby": passages.passages(passages.words_nearby(report)),
            "history": list(passages.history(report)),
            "before": list(passages.lead_up(report)),
            "reports": [(each, masked(each.text)) for each in filed[:REPORTS_SHOWN]],
            "is_open": filed.filter(outcome=Outcome.OPEN).exists(),
        }

    def stays_after(self, decision: str) -> bool:
        return decision == "ban" or decision.startswith("hide:")

    def decide(self, request: HttpRequest, decision: str) -> str:
        report = self.report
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
                return dismissed(reports.close(report, Outcome.DISMISSED))
        raise Refused("Press one of the buttons.")

    def _hide(self, request: HttpRequest, report: Report) -> str:
        if report.version:
            rulebooks.hide(report.version.rulebook)
            return "Hidden."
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


class ReportCase(ReportedCase[Report]):
    model, list_page, whose = Report, "reports", "writer"
    listed_with = (
        "fight",
        "tournament",
        "entry",
        "writer",
        "post__hidden",
        "remark",
        "line",
        "seat",
        "award",
        "renaming",
        "version__rulebook",
    )


class HiddenPostCase(ReportedCase[HiddenPost]):
    model, list_page, whose = HiddenPost, "hidden_posts", "post__author"
    listed_with = ("post__fight", "post__author", "post__seat")


class HiddenWordsCase(Case[HiddenWords]):
    model, list_page, whose = HiddenWords, "hidden_words", "writer"
    listed_with = ("writer",)
    template = "staff/words_case.html"

    @property
    def player(self) -> Player | None:
        return self.row.writer

    @property
    def begins(self) -> str:
        return Truncator(masked(self.row.text)).chars(BEGINNING)

    def details(self) -> dict[str, Any]:
        words = self.row
        earlier = [passages.Passage("Before it was edited", masked(text)) for text, _ in reversed(words.earlier)]
        hidden = passages.Passage(words.get_kind_display(), masked(words.text), words.writer)
        return {"passages": [hidden._replace(is_picture=bool(words.picture_id)), *earlier]}

    def decide(self, request: HttpRequest, decision: str) -> str:
        if decision != "restore":
            raise Refused("Press one of the buttons.")
        hiding.restore_words(self.row)
        return "The words are shown again."

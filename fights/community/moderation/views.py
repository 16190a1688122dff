from typing import Any

from django import forms
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from accounts.fields import ProseField
from accounts.models import Player
from fights.community.audience.chat import lines_of
from fights.community.moderation import reports, words
from fights.community.moderation.cases.reported import ReportCase
from fights.community.moderation.models import LONGEST_COMMENT, Reason, Report
from fights.community.profiles.awards import awards_of
from fights.community.profiles.models import Award
from fights.community.profiles.visibility import character_or_404
from fights.community.tournaments.board import Board
from fights.core.access import fight_to_read, played_fight, thread_address
from fights.models import Fight, Outcome, Seat
from rulebooks import lookup
from runtime.limits import Limit, address_of

Subjects = dict[str, tuple[str, Report]]  # by the form's value: a label, and the report that it would file


class ReportForm(forms.Form):
    subject = forms.ChoiceField(label="Which words?", error_messages={"required": "Choose which words you mean."})
    reason = forms.ChoiceField(
        label="What is wrong?", choices=Reason.choices, error_messages={"required": "Choose what is wrong with it."}
    )
    text = ProseField(longest=LONGEST_COMMENT, label="Anything to add", rows=3)

    def __init__(self, subjects: Subjects, *args: Any) -> None:
        super().__init__(*args)
        if len(subjects) > 1:
            self.fields["subject"].choices = [(key, label) for key, (label, _) in subjects.items()]  # type: ignore[attr-defined]
        else:
            del self.fields["subject"]

    @property
    def questions(self) -> list[forms.BoundField]:
        return [field for field in self if field.name != "text"]


@require_safe
def site_rules(request: HttpRequest) -> HttpResponse:
    return render(request, "moderation/site_rules.html")


def report_post(request: HttpRequest, number: int, fight_id: int = 0, secret: str = "") -> HttpResponse:
    fight = fight_to_read(request, fight_id, secret)
    if not 1 <= number <= fight.last_number:
        raise Http404
    post, subjects = fight.posts.get(number=number), {}
    if not post.is_hidden:
        subjects["post"] = ("The post itself", reports.of_post(post))
    if post.teller and post.telling and not post.telling_is_hidden:
        subjects["telling"] = (f"What {_name(request, post.teller)} tells under the roll", reports.of_telling(post))
    if words.in_icon(post):
        subjects["icon"] = ("Its icon", reports.of_icon(post))
    thread = thread_address(request, fight)
    page = {"what": f"post {number}", "post": post, "thread": thread, "back": f"{thread}?post={number}#post-{number}"}
    return _report(request, fight, subjects, page)


def report_remark(request: HttpRequest, fight_id: int, number: int) -> HttpResponse:
    fight, _ = played_fight(request, fight_id)
    if not 1 <= number <= fight.last_remark:
        raise Http404
    remark = fight.remarks.get(number=number)
    page = {"what": "this table talk", "remark": remark, "back": f"{fight.get_absolute_url()}#latest"}
    return _report(request, fight, {"remark": ("", reports.of_remark(remark))}, page)


def report_chat_line(request: HttpRequest, number: int, fight_id: int = 0, secret: str = "") -> HttpResponse:
    fight = fight_to_read(request, fight_id, secret)
    line = get_object_or_404(lines_of(fight), number=number)
    page = {"what": "this line of chat", "remark": line, "back": f"{thread_address(request, fight)}?chat"}
    return _report(request, fight, {"chat": ("", reports.of_chat_line(line))}, page)


def report_fight(request: HttpRequest, fight_id: int = 0, secret: str = "") -> HttpResponse:
    fight = fight_to_read(request, fight_id, secret)
    return _report_setup(request, fight, thread_address(request, fight))


def report_challenge(request: HttpRequest, secret: str) -> HttpResponse:
    fight = get_object_or_404(Fight, invite_secret=secret)
    if fight.opening_standing and not fight.admits(request.user):  # an invite shows no fight that has begun
        raise Http404
    return _report_setup(request, fight, fight.invite_path)


def report_character(request: HttpRequest, character_id: int) -> HttpResponse:
    character, seen = character_or_404(character_id, request.user)
    if not seen:
        raise Http404
    subjects = {"biography": ("The biography or the art", reports.of_biography(seen[0]))}
    for seat in seen:
        label = f"The name, portrait or sheet, in {seat.fight.ruleset_name}"
        subjects[f"seat-{seat.pk}"] = (label, reports.of_fighter(seat))
    subjects |= _awards(awards_of(character.persona, request.user))
    page = {"what": "this character", "back": reverse("fighter", args=[character_id]), "back_to": "the character"}
    return _report(request, seen[0].fight, subjects, page)


def report_rulebook(request: HttpRequest, rulebook: str) -> HttpResponse:
    if not (version := lookup.stored(rulebook)):
        raise Http404
    subjects = {} if version.rulebook.is_hidden else {"rulebook": ("", reports.of_rulebook(version))}
    page = {"what": "this rulebook", "back": reverse("rules", args=[rulebook]), "back_to": "the rules"}
    return _report(request, None, subjects, page | {"is_rulebook": True})


def report_tournament(request: HttpRequest, board: Board, back: str) -> HttpResponse:
    """For a reader whom the tournament's own pages have let in."""
    subjects = {"setup": ("The title, scene, note or house rules", reports.of_tournament(board.tournament))}
    for entry in board.entrants:
        subjects[f"entry-{entry.pk}"] = (
            f"{entry}{f', seed {entry.seed}' if entry.seed else ''}",
            reports.of_entry(entry),
        )
    return _report(request, None, subjects, {"what": "this tournament", "back": back, "back_to": "the tournament"})


def _report_setup(request: HttpRequest, fight: Fight, back: str) -> HttpResponse:
    subjects = {"setup": (f"The title, scene{', stakes' if fight.stakes else ''} or note", reports.of_setup(fight))}
    for seat in fight.cast:
        if not (seat.is_open or seat.is_program):
            label = f"The name{', portrait' if seat.portrait_id else ''} or sheet of {_name(request, seat)}"
            subjects[f"seat-{seat.number}"] = (label, reports.of_fighter(seat))
    return _report(request, fight, subjects | _proposed_in(request, fight), {"what": "this fight", "back": back})


def _proposed_in(request: HttpRequest, fight: Fight) -> Subjects:
    """Its awards and new titles. Only those who were asked have read the ones that do not stand."""
    if not _may_read(request, fight):
        return {}
    is_asked = fight.is_run_by(request.user)
    awards = fight.awards.all() if is_asked else fight.awards.filter(outcome=Outcome.AGREED)
    titles = fight.renamings.all() if is_asked else fight.renamings.filter(outcome=Outcome.AGREED, text=fight.title)
    renamed = {f"title-{each.pk}": (f"The new title “{each}”", reports.of_renaming(each)) for each in titles}
    return renamed | _awards(awards)


def _awards(awards: QuerySet[Award]) -> Subjects:
    return {f"award-{each.pk}": (f"The award “{each}”", reports.of_award(each)) for each in awards.exclude(text="")}


def _report(request: HttpRequest, fight: Fight | None, subjects: Subjects, page: dict[str, Any]) -> HttpResponse:
    form = ReportForm(subjects, request.POST or None)
    if subjects and form.is_valid():
        _, report = subjects[form.cleaned_data.pop("subject", next(iter(subjects)))]
        reporter = request.user if isinstance(request.user, Player) else None
        Limit.REPORTS.spend(reporter.pk if reporter else address_of(request))
        report = reports.file(report, reporter=reporter, **form.cleaned_data)
        if reporter and reporter.is_staff and ReportCase.open_to(reporter).contains(report):
            return redirect(report)
        return redirect(f"{request.path}?sent")
    if fight:
        page = page | {"fight": fight, "names": fight.names, "shows_words": _may_read(request, fight)}
    return render(request, "moderation/report.html", page | {"form": form, "is_hidden": not subjects})


def _may_read(request: HttpRequest, fight: Fight) -> bool:
    """These pages are not behind the adults-only notice."""
    return not fight.is_mature or fight.admits(request.user)


def _name(request: HttpRequest, seat: Seat) -> str:
    return seat.name if _may_read(request, seat.fight) else f"fighter {seat.number + 1}"

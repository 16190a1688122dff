from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from accounts.fields import ProseField
from accounts.models import Player
from fights.community.moderation.models import LONGEST_REMARK, Reason
from fights.community.moderation.reports import file_report
from fights.core.access import played_fight, thread_address, watched_fight
from runtime.limits import Limit, address_of


class ReportForm(forms.Form):
    reason = forms.ChoiceField(choices=Reason.choices, error_messages={"required": "Choose what is wrong with it."})
    text = ProseField(longest=LONGEST_REMARK, label="Anything to add", rows=3)


@require_safe
def site_rules(request: HttpRequest) -> HttpResponse:
    return render(request, "moderation/site_rules.html")


def report_post(request: HttpRequest, number: int, fight_id: int = 0, secret: str = "") -> HttpResponse:
    fight = watched_fight(secret) if secret else played_fight(request, fight_id)[0]
    if not 1 <= number <= fight.last_number:
        raise Http404
    post, thread = fight.posts.get(number=number), thread_address(request, fight)
    form = ReportForm(request.POST or None)
    if form.is_valid() and not post.is_hidden:
        reporter = request.user if isinstance(request.user, Player) else None
        Limit.REPORTS.spend(reporter.pk if reporter else address_of(request))
        report = file_report(post=post, reporter=reporter, **form.cleaned_data)
        if request.user.is_staff:
            return redirect("admin:moderation_report_change", report.pk)
        return redirect(f"{request.path}?sent")
    context = {
        "fight": fight,
        "names": fight.names,
        "thread": thread,
        "post": post,
        "form": form,
        # This page is not behind the adults-only notice.
        "shows_post": not fight.is_mature or fight.admits(request.user),
    }
    return render(request, "moderation/report.html", context)

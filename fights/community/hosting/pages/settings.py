from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from accounts.guests import player_or_404
from fights.community.hosting.forms import SettingsForm
from fights.community.moderation.cases.reported import ReportCase
from fights.community.moderation.models import Outcome
from fights.community.moderation.staff import HOSTING, for_staff, log
from fights.community.notices.models import HALTED, Webhook


@for_staff()
@require_safe
def index(request: HttpRequest) -> HttpResponse:
    open_reports = ReportCase.open_to(player_or_404(request)).filter(outcome=Outcome.OPEN).count()
    has_halted = Webhook.objects.filter(health__in=HALTED).exists()
    return render(request, "hosting/index.html", {"open_reports": open_reports, "discord_has_halted": has_halted})


@for_staff(HOSTING)
def edit(request: HttpRequest, form_class: type[SettingsForm]) -> HttpResponse:
    form = form_class(request.POST, request.FILES) if request.method == "POST" else form_class()
    if form.is_valid():
        with transaction.atomic():
            form.save()
            if changes := [_change_in(form, name) for name in form.changed_data]:
                log(player_or_404(request), " ".join(changes), subject=form.heading)
        messages.success(request, "Saved.")
        return redirect(request.path)
    return render(request, form.page, {"form": form})


def _change_in(form: SettingsForm, name: str) -> str:
    """It quotes no text, which may name someone who later leaves."""
    new = form.cleaned_data[name]
    return f"{form[name].label}: {('on' if new else 'off') if isinstance(new, bool) else 'changed'}."

from datetime import timedelta

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from accounts.fields import NameField
from accounts.guests import player_or_404
from accounts.models import Invitation
from fights.community.moderation.staff import HOSTING, for_staff, log
from fights.core.numbers import whole_number

A_PAGE = 20


class InvitationForm(forms.Form):
    note = NameField(label="Whom is it for?", required=False, help_text="Only hosts see this.")
    most_uses = forms.TypedChoiceField(
        label="It lets in", coerce=int, choices=[(1, "1 person"), *((n, f"{n:,} people") for n in (10, 100, 1000))]
    )
    days = forms.TypedChoiceField(
        label="It works for", coerce=int, initial=7, choices=[(1, "1 day"), *((n, f"{n} days") for n in (7, 30, 90))]
    )


@for_staff(HOSTING)
def invitations(request: HttpRequest) -> HttpResponse:
    host, working = player_or_404(request), Invitation.objects.working()
    if "withdraw" in request.POST:
        if invitation := working.filter(pk=whole_number(request.POST["withdraw"]) or 0).first():
            working.filter(pk=invitation.pk).update(expires_at=timezone.now())
            log(host, "Withdrawn.", subject=str(invitation))
        messages.success(request, "That link no longer works.")
        return redirect("invitations")
    form = InvitationForm(request.POST or None)
    if form.is_valid():
        days = form.cleaned_data.pop("days")
        invitation = host.invitations.create(expires_at=timezone.now() + timedelta(days), **form.cleaned_data)
        log(host, f"Made, to let in {invitation.most_uses:,}.", subject=str(invitation))
        return redirect(f"{request.path}#invitation-{invitation.pk}")
    page = Paginator(working.order_by("-pk"), A_PAGE).get_page(request.GET.get("page"))
    return render(request, "hosting/invitations.html", {"form": form, "page": page})

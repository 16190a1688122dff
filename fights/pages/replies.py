"""How a button on a fight's page is answered, with htmx or without."""

from collections.abc import Callable
from functools import wraps

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django_htmx.http import trigger_client_event

from accounts.links import new_secret
from fights.core.changes import Refused
from rulesets.errors import Illegal
from runtime.requests import Request, plain_refusal

FightView = Callable[[Request, int], HttpResponse]


def back_to(request: Request, fight_id: int) -> HttpResponse:
    if request.htmx:
        return trigger_client_event(HttpResponse(status=204), "changed")
    return redirect(f"{reverse('fight', args=[fight_id])}#latest")


def taken(response: HttpResponse) -> HttpResponse:
    """Tells a form to empty its boxes of what it sent, and of nothing that was typed since, and gives it a new key."""
    return trigger_client_event(response, "taken", {"key": new_secret()}, after="swap")


def refusal(form: forms.Form) -> HttpResponse:
    """A form's errors, for a script to show."""
    why = " ".join(str(error) for errors in form.errors.values() for error in errors)
    return plain_refusal(why)


def refusals_shown(view: FightView) -> FightView:
    @wraps(view)
    def answered(request: Request, fight_id: int) -> HttpResponse:
        try:
            return view(request, fight_id)
        except (Refused, Illegal) as refusal:
            why = refusal.message if isinstance(refusal, Illegal) else str(refusal)
        if request.htmx:
            return plain_refusal(why)
        messages.error(request, why)
        return redirect("fight", fight_id)

    return answered

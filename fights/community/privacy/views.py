from typing import Any

from allauth.account.adapter import get_adapter
from django import forms
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_safe

from accounts.guests import player_or_404
from fights.community.privacy.archive import write_archive
from fights.community.privacy.deletion import delete_account
from fights.models import Fight, Phase
from runtime.downloads import download


class DeletionForm(forms.Form):
    """Asks for the password, or for a word from a player who has none."""

    def __init__(self, request: HttpRequest, *args: Any) -> None:
        super().__init__(*args)
        self.request, self.player = request, player_or_404(request)
        if self.player.has_usable_password():
            box = forms.PasswordInput({"autocomplete": "current-password"})
            self.fields["password"] = forms.CharField(label="Your password", strip=False, widget=box)
        else:
            word = forms.TextInput({"autocomplete": "off", "autocapitalize": "none"})
            self.fields["word"] = forms.CharField(label="Type “delete” to confirm", widget=word)

    def clean_password(self) -> None:
        # By way of allauth, which limits wrong guesses.
        credentials = {"username": self.player.username, "password": self.cleaned_data["password"]}
        if get_adapter().authenticate(self.request, **credentials) != self.player:
            raise forms.ValidationError("That is not your password.")

    def clean_word(self) -> None:
        if self.cleaned_data["word"].strip("\"'“”‘’. ").casefold() != "delete":
            raise forms.ValidationError("That is not the word “delete”, so nothing was deleted.")


@require_safe
@login_required
def your_data(request: HttpRequest) -> HttpResponse:
    return render(request, "privacy/your_data.html")


@require_safe
@login_required
def download_data(request: HttpRequest) -> StreamingHttpResponse:
    chunks = write_archive(player_or_404(request))
    return download(chunks, f"Riposte data {timezone.now():%Y-%m-%d}.zip", "application/zip")


@login_required
def delete(request: HttpRequest) -> HttpResponse:
    form = DeletionForm(request, request.POST if request.method == "POST" else None)
    if not form.is_valid():
        running = Fight.objects.filter(pk__in=form.player.seats.values("fight"), phase=Phase.LIVE, is_sparring=False)
        return render(request, "privacy/delete.html", {"form": form, "running": running.only("title").order_by("pk")})
    delete_account(player=form.player)
    auth.logout(request)
    messages.success(request, "Your account is deleted.")
    response = redirect("home")
    response["Clear-Site-Data"] = '"storage"'  # the drafts that this browser kept
    return response

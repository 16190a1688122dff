from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views import defaults
from django.views.decorators.http import require_POST

from accounts import guests
from accounts.forms import NameForm, NewcomerForm
from accounts.links import next_page
from accounts.models import Player, SiteSettings
from accounts.returning import wanted_page
from runtime.requests import is_for_the_api


def start(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated and not SiteSettings.current().takes_guests:
        return redirect_to_login(next_page(request, reverse("home")), "account_login")
    form = NewcomerForm(request, request.POST or None)
    if form.is_valid():
        form.player()
    if form.is_valid() or not form.fields:
        return redirect(next_page(request, reverse("home")))
    return render(request, "accounts/start.html", {"form": form})


@login_required
def profile(request: HttpRequest) -> HttpResponse:
    player = guests.player_or_404(request)
    form = NameForm(request.POST or None, initial={"name": player.name if player.has_chosen_name else ""})
    if form.is_valid():
        player.rename(form.cleaned_data["name"])
        messages.success(request, "Your name is changed.")
        return redirect("profile")
    return render(request, "accounts/profile.html", {"form": form})


def resume(request: HttpRequest, secret: str) -> HttpResponse:
    """Opening the link only asks, because chat apps open links to preview them."""
    guest = get_object_or_404(Player, resume_secret=secret, is_guest=True)
    if not guest.is_active:
        return redirect("account_inactive")
    if request.method == "POST":
        guests.log_in(request, guest)
    if request.user == guest:
        return redirect(wanted_page(request))
    return render(request, "accounts/resume.html", {"guest": guest})


@require_POST
def replace_resume_link(request: HttpRequest) -> HttpResponse:
    guest = guests.player_or_404(request)
    if not guest.is_guest:
        raise Http404
    guests.replace_resume_link(guest=guest)
    auth.update_session_auth_hash(request, guest)
    messages.success(request, "The old link is revoked, with your API tokens and your logins in other browsers.")
    return redirect("profile")


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    if not isinstance(exception, guests.GuestsClosed):
        return defaults.permission_denied(request, exception)
    if is_for_the_api(request):
        return JsonResponse({"detail": f"guests: {exception}"}, status=403)
    return render(request, "moderation/guests_closed.html", {"next": reverse("home")}, status=403)

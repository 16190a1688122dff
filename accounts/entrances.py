"""allauth's pages, where they must allow for guests, for invitations, or for a mail server that is down."""

from typing import Any

from allauth.account import views
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.html import format_html

from accounts import first_host, invitations
from accounts.adapter import MAIL_FAILED
from accounts.guests import bring_along, guest_at
from accounts.models import Player
from accounts.returning import wanted_page


class LogIn(views.LoginView):  # type: ignore[misc]
    def form_valid(self, form: Any) -> Any:
        guest = guest_at(self.request)
        if guest and form.user.is_active and "bring_along" in self.request.POST:
            try:
                bring_along(self.request, guest, form.user)
            except ValidationError as refusal:
                form.add_error(None, f"{refusal.message} Save your resume link, and log in with the box unticked.")
                return self.form_invalid(form)
        return super().form_valid(form)


class SignUp(views.SignupView):  # type: ignore[misc]
    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if request.user.is_authenticated and not guest_at(request):
            messages.info(request, "You have an account already. To make another, log out first.")
            return redirect("profile")
        return super().dispatch(request, *args, **kwargs)


class Join(SignUp):
    """Signing up by an invitation, or by the link that makes a host."""

    template_name = "accounts/join.html"

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        secret = kwargs["secret"]
        self.makes_a_host = first_host.is_link(secret)
        if isinstance(request.user, Player) and not request.user.is_guest:
            return self.for_a_member(request, request.user, secret)
        if not invitations.works(secret):
            return render(request, "accounts/join_closed.html", status=404)
        request.session[invitations.HELD] = secret
        return super().dispatch(request, *args, **kwargs)

    def for_a_member(self, request: HttpRequest, member: Player, secret: str) -> HttpResponse:
        if self.makes_a_host and request.method != "POST":
            return render(request, "accounts/become_host.html")
        if first_host.claim(secret, member):
            return redirect("site_look")
        messages.info(request, "You have an account here already, so you need no invitation.")
        return redirect("home")

    def get_context_data(self, **context: Any) -> Any:
        then = reverse("site_look") if self.makes_a_host else wanted_page(self.request)
        return super().get_context_data(**context) | {
            "makes_a_host": self.makes_a_host,
            "redirect_field": format_html('<input type="hidden" name="next" value="{}">', then),
            "login_url": f"{reverse('account_login')}?next={self.request.path}",
        }


class AskForReset(views.PasswordResetView):  # type: ignore[misc]
    def form_valid(self, form: Any) -> Any:
        response: HttpResponse = super().form_valid(form)
        if MAIL_FAILED not in self.request.META:
            return response
        form.add_error(None, "This site could not send the letter. Check the address, or try again later.")
        return self.form_invalid(form)


class KeepsGuests:
    """allauth logs out whoever opens another player's link. A guest would have no way back."""

    request: HttpRequest

    def logout(self) -> None:
        if not guest_at(self.request):
            super().logout()  # type: ignore[misc]


class ResetPassword(KeepsGuests, views.PasswordResetFromKeyView):  # type: ignore[misc]
    pass


class ConfirmEmail(KeepsGuests, views.ConfirmEmailView):  # type: ignore[misc]
    pass

"""allauth's pages, where they must allow for guests, or for a mail server that is down."""

from typing import Any

from allauth.account import views
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from accounts.adapter import MAIL_FAILED
from accounts.guests import bring_along, guest_at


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

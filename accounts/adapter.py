import logging
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.core import ratelimit
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest

from accounts import invitations, mail
from accounts.fields import LONGEST_NAME
from accounts.guests import guest_at
from accounts.models import Player, SiteSettings
from accounts.returning import wanted_page
from runtime.limits import MINUTE, TooFast, address_of

MAIL_FAILED = "riposte.mail_failed"  # in a request's META
SAYS_MAIL_WAS_SENT = "account/messages/email_confirmation_sent.txt"

logger = logging.getLogger(__name__)


class Adapter(DefaultAccountAdapter):  # type: ignore[misc]
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        """allauth asks this for social sign-ups too."""
        return invitations.may_sign_up(request)

    def new_user(self, request: HttpRequest) -> Player:
        """A guest who signs up stays the same player, and so keeps their characters and fights."""
        return guest_at(request) or Player()

    @transaction.atomic
    def save_user(self, request: HttpRequest, user: Player, form: Any, commit: bool = True) -> Player:
        user.become_an_account(form.cleaned_data["username"][:LONGEST_NAME])
        super().save_user(request, user, form, commit)
        invitations.redeem(request, user)
        return user

    def get_login_redirect_url(self, request: HttpRequest) -> str:
        return wanted_page(request)

    def get_from_email(self) -> str:
        return mail.sender(SiteSettings.current())

    def format_email_subject(self, subject: str) -> str:
        return mail.as_header(f"{SiteSettings.current().title}: {subject}")

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        """Whatever the page was doing stands, and it says that the letter did not go."""
        site = {"name": SiteSettings.current().title, "domain": self.request.get_host()}
        try:
            super().send_mail(template_prefix, email, context | {"current_site": site})
        except (OSError, ValueError) as fault:
            logger.warning("Could not send a letter: %s", type(fault).__name__)  # its message may quote the address
            ratelimit.clear(self.request, action="confirm_email", key=email.lower())  # or a retry would send nothing
            self.request.META[MAIL_FAILED] = True

    def add_message(self, request: HttpRequest, level: int, message_template: str = "", *args: Any, **how: Any) -> None:
        if message_template == SAYS_MAIL_WAS_SENT and MAIL_FAILED in request.META:
            level, message_template = messages.WARNING, "account/messages/email_confirmation_failed.txt"
        super().add_message(request, level, message_template, *args, **how)

    def get_client_ip(self, request: HttpRequest) -> str:
        return address_of(request)

    def pre_authenticate(self, request: HttpRequest, **credentials: Any) -> None:
        """allauth would report its limit on wrong passwords as an error in the form, with status 200."""
        try:
            super().pre_authenticate(request, **credentials)
        except ValidationError:
            raise TooFast("wrong passwords", 5 * MINUTE) from None

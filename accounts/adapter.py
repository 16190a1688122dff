from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.core.exceptions import ValidationError
from django.http import HttpRequest

from accounts.fields import LONGEST_NAME
from accounts.models import Player, SiteSettings
from runtime.limits import MINUTE, TooFast, address_of


class Adapter(DefaultAccountAdapter):  # type: ignore[misc]
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        """allauth asks this for social sign-ups too."""
        return SiteSettings.current().allows_signups

    def new_user(self, request: HttpRequest) -> Player:
        """A guest who signs up stays the same player, and so keeps their characters and fights."""
        return request.user if isinstance(request.user, Player) and request.user.is_guest else Player()

    def save_user(self, request: HttpRequest, user: Player, form: Any, commit: bool = True) -> Player:
        user.name = user.name or form.cleaned_data["username"][:LONGEST_NAME]
        user.is_guest, user.resume_secret = False, None
        super().save_user(request, user, form, commit)
        return user

    def get_client_ip(self, request: HttpRequest) -> str:
        return address_of(request)

    def pre_authenticate(self, request: HttpRequest, **credentials: Any) -> None:
        """allauth would report its limit on wrong passwords as an error in the form, with status 200."""
        try:
            super().pre_authenticate(request, **credentials)
        except ValidationError:
            raise TooFast("wrong passwords", 5 * MINUTE) from None

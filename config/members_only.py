"""Turns strangers away from every view, on a site for members only. `accounts.sockets` does the same for sockets."""

from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from accounts.membership import ALWAYS_OPEN, is_open_to_strangers
from accounts.models import SiteSettings
from accounts.returning import this_page
from fights.api.errors import error_reply
from fights.api.tokens import BearerToken
from runtime.requests import Request, is_for_the_api


class MembersOnlyMiddleware(MiddlewareMixin):
    def process_view(self, request: Request, *view: Any) -> HttpResponse | None:
        """The settings are read last, and so never for a member. The answer is the same whatever was asked for."""
        if (
            (request.resolver_match and request.resolver_match.view_name in ALWAYS_OPEN)
            or (is_for_the_api(request) and BearerToken()(request))
            or request.user.is_authenticated
            or is_open_to_strangers(request.path, SiteSettings.current())
        ):
            return None
        if is_for_the_api(request):
            detail = "Authorization: This site is for members only. Send a member's token, as Bearer TOKEN."
            return error_reply(401, detail, **{"WWW-Authenticate": "Bearer"})
        if request.method in ("GET", "HEAD") and request.path.endswith("/") and not request.htmx:
            return redirect_to_login(this_page(request), "account_login")
        raise Http404  # a script must not take the login page for its answer, and this page hands back what was typed

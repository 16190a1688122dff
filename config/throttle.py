"""Holds each request to its rate limit, and answers those that go over it."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from characters.liveforms import is_submitted
from config.refusals import try_later
from runtime.limits import MINUTE, Limit, TooFast, address_of

WAYS_IN = ("account_login", "account_signup", "join", "resume")
# The routes that add a post or rewrite one. To stop a fight adds one too, but must never be refused.
POSTING = ("clock", "edit_post", "roll", "vote")
POSTING_OR_REDRAWING = ("fight", "propose")


class ThrottleMiddleware(MiddlewareMixin):
    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        if request.method in ("GET", "HEAD", "OPTIONS"):
            return None
        limit, who = limit_for(request)
        try:
            limit.spend(who)
        except TooFast as refusal:
            return too_fast(request, refusal)
        return None

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        """Some limits are spent deeper down: only the code that makes a guest knows that it is making one."""
        return too_fast(request, exception) if isinstance(exception, TooFast) else None


def limit_for(request: HttpRequest) -> tuple[Limit, object]:
    route = request.resolver_match and request.resolver_match.url_name
    if route in WAYS_IN:
        return Limit.LOGINS, address_of(request)
    if not request.user.is_authenticated:
        return Limit.STRANGERS_REQUESTS, address_of(request)
    if route in POSTING or (route in POSTING_OR_REDRAWING and ("do" in request.POST or is_submitted(request))):
        return Limit.POSTS, request.user.pk
    return Limit.REQUESTS, request.user.pk


def too_fast(request: HttpRequest, refusal: TooFast | None = None) -> HttpResponse:
    refusal = refusal or TooFast("requests", MINUTE)  # allauth calls this for its own limits, which last a minute
    return try_later(request, str(refusal), status=429, seconds=refusal.seconds)

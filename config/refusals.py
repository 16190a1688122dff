"""Saying "no" or "not now" to a program, a script or a person, in a way that loses nothing they typed."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django_htmx.middleware import HtmxDetails

from runtime.requests import is_for_the_api, plain_refusal


def refuse(request: HttpRequest, why: str, *, status: int) -> HttpResponse:
    if is_for_the_api(request):
        return JsonResponse({"detail": why}, status=status)
    is_htmx = HtmxDetails(request)  # a body is refused before any middleware has run
    if is_htmx or "text/html" not in request.headers.get("Accept", "text/html"):
        return plain_refusal(why, status)
    # The page offers the same form again, unless that would write a password into it.
    resend = [] if any("password" in name for name in request.POST) else list(request.POST.lists())
    context = {"request": request, "why": why, "resend": resend}
    # Context processors ask the database who is logged in, which the other refusals must do without.
    page = render_to_string(f"{status}.html", context, request if status == 429 else None)
    return HttpResponse(page, status=status)


def try_later(request: HttpRequest, why: str, *, status: int, seconds: int) -> HttpResponse:
    response = refuse(request, why, status=status)
    response["Retry-After"] = seconds
    return response

from django.http import HttpRequest, HttpResponse
from django_htmx.middleware import HtmxDetails


class Request(HttpRequest):
    """For annotations: a request that has been through django-htmx's middleware."""

    htmx: HtmxDetails


def is_for_the_api(request: HttpRequest) -> bool:
    return request.path.startswith("/api/")


def came_by_a_secret_link(request: HttpRequest) -> bool:
    return bool(request.resolver_match and "secret" in request.resolver_match.kwargs)


def origin_of(request: HttpRequest) -> str:
    """The site's address, as this request reached it."""
    return request.build_absolute_uri("/").removesuffix("/")


def plain_refusal(why: object, status: int = 409) -> HttpResponse:
    """For a script to show as it is."""
    return HttpResponse(str(why), content_type="text/plain; charset=utf-8", status=status)

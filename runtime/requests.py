from django.http import HttpRequest
from django_htmx.middleware import HtmxDetails


class Request(HttpRequest):
    """For annotations: a request that has been through django-htmx's middleware."""

    htmx: HtmxDetails

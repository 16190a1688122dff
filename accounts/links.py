"""Links that are sent to other people, or kept for another browser."""

import secrets
from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest
from django.utils.http import url_has_allowed_host_and_scheme


def new_secret() -> str:
    # Hex, because chat apps read `_` as markup and drop a trailing `-`.
    return secrets.token_hex(16)


def public_link(request: HttpRequest, path: str) -> str:
    return settings.PUBLIC_URL + path if settings.PUBLIC_URL else request.build_absolute_uri(path)


def works_only_here(link: str) -> bool:
    host = urlsplit(link).hostname or ""
    with suppress(ValueError):
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    return host == "localhost" or host.endswith(".localhost")


def next_page(request: HttpRequest, otherwise: str) -> str:
    """Where `?next=` asks to go, if that is on this site."""
    wanted = request.GET.get("next", "")
    return wanted if is_on_this_site(wanted) else otherwise


def is_on_this_site(address: str) -> bool:
    return address.startswith("/") and url_has_allowed_host_and_scheme(address, None)

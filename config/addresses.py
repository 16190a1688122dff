"""The URLs of the services that a host names in settings. They hold passwords, so no complaint quotes one."""

import re
from typing import Any
from urllib.parse import quote, urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

WITH_A_LOGIN = re.compile(r"([\w+]+://(?!/))(.*)(@[^@]*)")
# Such as postgresql://host/database?user=name@server, whose `@` ends no login.
AT_IN_QUERY = re.compile(r"[\w+]+://([^/?#]*@)?[^/?#@:]*(:[0-9]+)?(/[^?#@]*)?\?\w+=.*@.*")
# A port speaks one kind of TLS, whichever the scheme names: `smtps` means STARTTLS to some, and the other to most.
MEANT: dict[tuple[str, int | None], str] = {
    **{(scheme, 465): "smtp+ssl" for scheme in ("smtp", "smtps", "smtp+tls")},
    ("smtp+ssl", 587): "smtp+tls",
}
BAD_MAIL_URL = "EMAIL_URL must look like smtp+tls://name:password@mail.example.org:587."


def with_login_escaped(url: str) -> str:
    """Lets a password be pasted as it is, with any `#`, `/` or `?`. One that is escaped already stays as it is."""
    url = url.strip()
    parts = WITH_A_LOGIN.fullmatch(url)
    return parts[1] + quote(parts[2], safe=":%") + parts[3] if parts and not AT_IN_QUERY.fullmatch(url) else url


def mail_settings(url: str) -> dict[str, Any]:
    try:
        address = urlsplit(with_login_escaped(url) or "dummymail://")
        address = address._replace(scheme=MEANT.get((address.scheme, address.port), address.scheme))
        config: dict[str, Any] = environ.Env.email_url_config(address.geturl())
    except (ValueError, ImproperlyConfigured):
        raise ImproperlyConfigured(BAD_MAIL_URL) from None
    if address.scheme.startswith("smtp") and not address.hostname:
        raise ImproperlyConfigured(BAD_MAIL_URL)
    return config

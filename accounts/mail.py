"""The site's name, and other words that people typed, in the headers of a letter."""

from email.utils import formataddr, parseaddr

from django.conf import settings

from accounts.models import SiteSettings


def as_header(text: str) -> str:
    # In a header, "=?" opens an encoded word, which could hold anything.
    return " ".join(text.split()).replace("=?", "=\N{ZERO WIDTH SPACE}?")


def sender(site: SiteSettings) -> str:
    """A name that the host gave in EMAIL_FROM stands."""
    name, address = parseaddr(settings.DEFAULT_FROM_EMAIL)
    if name or not site.name or not address.isascii():
        return settings.DEFAULT_FROM_EMAIL
    return " ".join(formataddr((as_header(site.name), address)).split())

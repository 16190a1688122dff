"""Checking the settings of the sparring partner's language model. No message quotes one that may be secret."""

from contextlib import suppress
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured

ENDPOINT = "/chat/completions"


def endpoint(url: str, model: str) -> str:
    """Takes a server's address, its API's, or the whole of the endpoint's."""
    if bool(url) != bool(model):
        raise ImproperlyConfigured("Set both NARRATOR_URL and NARRATOR_MODEL, or neither.")
    if not url:
        return ""
    with suppress(ValueError):
        address = urlsplit(url)
        if address.scheme in ("http", "https") and address.hostname and address.port != 0:
            base = address.path.rstrip("/") or "/v1"
            return address._replace(path=base.removesuffix(ENDPOINT) + ENDPOINT).geturl()
    raise ImproperlyConfigured("NARRATOR_URL must look like http://127.0.0.1:11434/v1.")


def checked_key(key: str) -> str:
    if not (key.isascii() and key.isprintable()):
        raise ImproperlyConfigured("NARRATOR_KEY holds a character that no key has. Paste it again.")
    return key


def count(name: str, text: str, most: int) -> int:
    if not (text.isdecimal() and 1 <= int(text) <= most):
        raise ImproperlyConfigured(f"{name} must be a whole number from 1 to {most}, not {text!r}.")
    return int(text)

"""How this site proves to a push service that it is the one that a browser subscribed to (RFC 8292)."""

import re
from email.utils import parseaddr
from functools import lru_cache
from time import time
from urllib.parse import urlsplit

from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings
from django.utils.http import urlsafe_base64_encode
from py_vapid import Vapid

from fights.community.notices.models import PushKey

TOKEN_SECONDS = 6 * 60 * 60
PUBLIC_NAME = re.compile(r".+\.(?!(localhost|local|localdomain|internal|lan|invalid|[0-9]+)$)[^.]+", re.IGNORECASE)


def public_key() -> str:
    key = Vapid.from_pem(_private_pem()).public_key
    return urlsafe_base64_encode(key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint))


def authorization(address: str) -> str:
    """A token is used again for some hours, since Apple's services object to a new one with every push."""
    service = urlsplit(address)
    expires = (int(time()) // TOKEN_SECONDS + 2) * TOKEN_SECONDS
    return _signed(_private_pem(), f"{service.scheme}://{service.netloc}", public_contact() or _by_mail(), expires)


@lru_cache(maxsize=64)
def _signed(private_pem: bytes, service: str, contact: str, expires: int) -> str:
    signer = Vapid(Vapid.from_pem(private_pem).private_key, conf={"no-strict": True})  # strict refuses a port
    return str(signer.sign({"aud": service, "sub": contact, "exp": expires})["Authorization"])


def public_contact() -> str | None:
    """How a push service could reach the host from the internet, if it could."""
    site = urlsplit(settings.PUBLIC_URL)
    if site.scheme == "https" and PUBLIC_NAME.fullmatch(site.hostname or ""):
        return settings.PUBLIC_URL
    return _by_mail() if PUBLIC_NAME.fullmatch(_by_mail().rpartition("@")[2]) else None


def _by_mail() -> str:
    return f"mailto:{parseaddr(settings.DEFAULT_FROM_EMAIL)[1]}"


def _private_pem() -> bytes:
    key = PushKey.objects.first() or PushKey.objects.get_or_create(pk=1, defaults={"private_pem": _new_pem()})[0]
    return key.private_pem.encode()


def _new_pem() -> str:
    signer = Vapid()
    signer.generate_keys()
    return str(signer.private_pem().decode())

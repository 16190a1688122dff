"""The link that makes a host, on a site that has none.

It is derived from the secret key, and not stored, so a site that has only been started is still empty for `restore`.
"""

from django.db import transaction
from django.db.models import F
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from accounts.models import Player, SiteSettings


def link_path() -> str | None:
    return None if _has_a_host() else reverse("join", args=[_secret(SiteSettings.current())])


def is_link(secret: str) -> bool:
    return constant_time_compare(secret, _secret(SiteSettings.current())) and not _has_a_host()


@transaction.atomic
def claim(secret: str, player: Player) -> bool:
    """Of two who try at once, the second waits for the row of settings, and then finds that the link has changed."""
    if not (is_link(secret) and constant_time_compare(secret, _secret(SiteSettings.change()))):
        return False
    SiteSettings.objects.update(host_links_used=F("host_links_used") + 1)
    player.is_staff = player.is_superuser = True
    player.save(update_fields=["is_staff", "is_superuser"])
    return True


def _has_a_host() -> bool:
    return Player.objects.filter(is_superuser=True, is_active=True).exists()


def _secret(site: SiteSettings) -> str:
    return salted_hmac("first host", str(site.host_links_used), algorithm="sha256").hexdigest()[:32]

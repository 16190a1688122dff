from django.conf import settings
from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from accounts.models import SiteSettings


def site(request: HttpRequest) -> dict[str, object]:
    current = SimpleLazyObject(SiteSettings.current)
    return {
        "sends_mail": settings.SENDS_MAIL,
        "site_settings": current,
        # Then a link to anything but a spectator's pages would lead only to the login page.
        "must_log_in": lambda: current.is_members_only and not request.user.is_authenticated,
    }

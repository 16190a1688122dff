"""What every page loads of the site's look. Each address changes with what it holds, so browsers can keep it."""

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_POST, require_safe

from accounts.links import next_page
from accounts.models import USUAL_ICONS, Icon, SiteSettings
from fights.community.hosting.accent import stylesheet

YEAR = 365 * 24 * 60 * 60


@require_safe
@cache_control(public=True, max_age=YEAR)
def accent(request: HttpRequest, colour: str) -> HttpResponse:
    return HttpResponse(stylesheet(tuple(bytes.fromhex(colour))), content_type="text/css")


@require_safe
def icon(request: HttpRequest, icon: str) -> HttpResponse:
    """An old address, such as one in a link's preview, gives today's icon."""
    if icon not in USUAL_ICONS:
        raise Http404
    site, found = SiteSettings.current(), Icon.objects.filter(name=icon).first()
    if found is None:
        return redirect(SiteSettings().icons[icon])
    kept = {"Cache-Control": f"public, max-age={YEAR}"} if request.GET.get("v") == site.icons_version else {}
    return HttpResponse(found.png, content_type="image/png", headers=kept)


@require_POST
def dismiss_announcement(request: HttpRequest) -> HttpResponse:
    """The cookie says which announcement was read, so that the next one shows."""
    response = redirect(next_page(request, reverse("home")))
    if (read := request.POST.get("read", "")).isascii() and read.isalnum():
        secure = settings.SESSION_COOKIE_SECURE
        response.set_cookie("announcement_read", read[:32], YEAR, secure=secure, httponly=True, samesite="Lax")
    return response

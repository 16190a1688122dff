from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.models import SiteSettings


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    site = SiteSettings.current()
    icons = [
        {"src": site.icons[name], "sizes": f"{side}x{side}", "type": "image/png", "purpose": purpose}
        for name, side, purpose in (("small", 192, "any"), ("large", 512, "any"), ("maskable", 512, "maskable"))
    ]
    described = {
        "id": "/",
        "name": site.title,
        "description": "A referee for play-by-post fights.",
        "start_url": "/",
        "display": "standalone",  # an iPhone gives push to no other kind
        "background_color": "#faf6ee",
        "theme_color": f"#{site.accent}",
        "icons": icons,
    }
    return JsonResponse(described, content_type="application/manifest+json")


@require_safe
def service_worker(request: HttpRequest) -> HttpResponse:
    """Not a static file: a worker must keep one address, and it reaches only the pages below that."""
    return render(request, "notices/service-worker.js", content_type="text/javascript; charset=utf-8")

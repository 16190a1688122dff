from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.views.decorators.http import require_safe


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {"src": static(f"icons/{size}.png"), "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    described = {
        "id": "/",
        "name": "Riposte",
        "description": "A referee for play-by-post fights.",
        "start_url": "/",
        "display": "standalone",  # an iPhone gives push to no other kind
        "background_color": "#faf6ee",
        "theme_color": "#8f2d2d",
        "icons": icons,
    }
    return JsonResponse(described, content_type="application/manifest+json")


@require_safe
def service_worker(request: HttpRequest) -> HttpResponse:
    """Not a static file: a worker must keep one address, and it reaches only the pages below that."""
    return render(request, "notices/service-worker.js", content_type="text/javascript; charset=utf-8")

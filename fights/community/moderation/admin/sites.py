from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import admin
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import URLPattern, URLResolver

from fights.community.moderation.models import Outcome, Report

# The site's own pages log in, log out and change passwords, under its rate limits. The other two reach any model.
LEFT_OUT = ("login", "logout", "password_change", "password_change_done", "autocomplete", "view_on_site")


class HostSite(admin.AdminSite):
    site_header = site_title = "Riposte’s admin"
    index_title = "Hosting"
    index_template = "admin/hosting.html"
    enable_nav_sidebar = False
    final_catch_all_view = False

    def get_urls(self) -> list[URLPattern | URLResolver]:
        return [route for route in super().get_urls() if getattr(route, "name", "") not in LEFT_OUT]

    def admin_view(self, view: Callable[..., Any], cacheable: bool = False) -> Any:
        for_hosts = super().admin_view(view, cacheable)

        @wraps(for_hosts)
        def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
            if not request.user.is_authenticated:
                return redirect_to_login(request.get_full_path(), "account_login")
            if not self.has_permission(request):
                raise Http404
            response: HttpResponse = for_hosts(request, *args, **kwargs)
            return response

        return guarded

    def index(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> TemplateResponse:
        return super().index(request, {"open_reports": Report.objects.filter(outcome=Outcome.OPEN).count()})

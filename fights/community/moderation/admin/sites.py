from collections.abc import Callable
from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.template.response import TemplateResponse
from django.urls import URLPattern, URLResolver

from accounts.guests import player_or_404
from fights.community.moderation.cases.reported import ReportCase
from fights.community.moderation.models import Outcome
from fights.community.moderation.staff import for_staff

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
        return for_staff()(super().admin_view(view, cacheable))

    def index(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> TemplateResponse:
        open_reports = ReportCase.open_to(player_or_404(request)).filter(outcome=Outcome.OPEN)
        return super().index(request, {"open_reports": open_reports.count()})

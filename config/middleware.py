from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from config.refusals import refuse
from rulesets.faulty_plugins import RulesUnavailable, blamed_on_a_plugin

POLICY = "default-src 'self'; img-src 'self' blob:; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"


class PageHeadersMiddleware(MiddlewareMixin):
    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        response.headers.setdefault("Content-Security-Policy", POLICY)
        # Pages are private and change under the reader, so Back must ask for them again.
        response.headers.setdefault("Cache-Control", "private, no-store")
        return response


class PluginFaultMiddleware(MiddlewareMixin):
    """On any page, a plug-in's crash is named, and the form that was sent can be sent again."""

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        trouble = exception if isinstance(exception, RulesUnavailable) else blamed_on_a_plugin(exception)
        return refuse(request, trouble.message, status=409) if trouble else None

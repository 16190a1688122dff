"""A player who had to log in is taken back to the page that they wanted, whichever way they log in.

`?next=` would be lost on the way through a resume link or a password reset, so the browser keeps the page in a cookie.
"""

from urllib.parse import quote, unquote

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin

from accounts.links import is_on_this_site, next_page
from runtime.requests import came_by_a_secret_link

COOKIE = "wanted"
KEPT_SECONDS = 60 * 60
ASKS_WHO = ("start", "account_login")


def wanted_page(request: HttpRequest) -> str:
    wanted = unquote(request.COOKIES.get(COOKIE, ""))
    return wanted if is_on_this_site(wanted) else reverse("home")


def this_page(request: HttpRequest) -> str:
    """A browser sends no anchor, but a link to a post names it in the query too."""
    post = request.GET.get("post", "")
    return request.get_full_path() + (f"#post-{post}" if post.isdecimal() else "")


class ReturningMiddleware(MiddlewareMixin):
    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        is_a_page = request.method == "GET" and "text/html" in request.headers.get("Accept", "text/html")
        is_a_page &= response.get("Content-Type", "").startswith("text/html")
        if not (is_a_page and (route := request.resolver_match)):
            return response
        if response.status_code == 404:  # as a private page is. No login helps with a link that holds its own secret
            wanted = "" if came_by_a_secret_link(request) else this_page(request)
        else:
            wanted = next_page(request, "") if route.url_name in ASKS_WHO else ""
        if wanted:
            secure = settings.SESSION_COOKIE_SECURE
            response.set_cookie(
                COOKIE, quote(wanted, safe=""), KEPT_SECONDS, secure=secure, httponly=True, samesite="Lax"
            )
        elif COOKIE in request.COOKIES and wanted_page(request).partition("#")[0] == request.get_full_path():
            response.delete_cookie(COOKIE, samesite="Lax")
        return response

from typing import Any

from django.http import HttpRequest
from django.utils.deprecation import MiddlewareMixin

from accounts.models import Player
from fights.community.notices.triggers import read_notices


class ReadOnOpeningMiddleware(MiddlewareMixin):
    """Opening a fight reads its notices, before the page is drawn with its count of them."""

    def process_view(self, request: HttpRequest, view: Any, args: Any, route: dict[str, Any]) -> None:
        opens_a_fight = request.method == "GET" and getattr(request.resolver_match, "url_name", "") == "fight"
        if opens_a_fight and isinstance(request.user, Player):
            read_notices(request.user, route["fight_id"])

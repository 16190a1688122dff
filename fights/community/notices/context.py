from collections.abc import Callable
from functools import cache

from django.http import HttpRequest

from accounts.models import Player
from fights.community.notices.models import count_unread


def unread(request: HttpRequest) -> dict[str, Callable[[], int]]:
    @cache  # counted once for a whole page, and not at all for a fragment
    def count() -> int:
        user = getattr(request, "user", None)
        return count_unread(user.pk) if isinstance(user, Player) else 0

    return {"unread_notices": count}

"""Views that a fight's players and its spectators share."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpResponseBase
from django.views.decorators.http import require_safe

from fights.community.lobby.mature import notice_before
from fights.core.access import fight_to_read
from runtime.requests import Request

View = Callable[..., HttpResponseBase]


def for_readers(view: View) -> View:
    """As `for_the_audience`, for a view that changes nothing."""
    return require_safe(for_the_audience(view))


def for_the_audience(view: View) -> View:
    """Hands `view` the fight, whether it was asked for at a player's address or a spectator's."""

    @wraps(view)
    def guarded(request: Request, fight_id: int = 0, secret: str = "", **rest: Any) -> HttpResponseBase:
        fight = fight_to_read(request, fight_id, secret)
        return notice_before(request, fight) or view(request, fight, **rest)

    return guarded

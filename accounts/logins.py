"""A login is one browser's session. Sockets and push subscriptions belong to one, and must end with it."""

from collections.abc import Collection

from django.conf import settings
from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.models import Session
from django.dispatch import Signal
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.utils.deprecation import MiddlewareMixin

from accounts.models import Player

# With `player_id`, `old_key`, and `new_key`, which is None unless that player is still logged in there.
session_replaced = Signal()


def logged_in(session_keys: Collection[str]) -> dict[str, int]:
    """The player's id for each of these sessions that still lets its browser in."""
    rows = Session.objects.filter(pk__in=session_keys, expire_date__gt=timezone.now())
    sessions = {row.pk: row.get_decoded() for row in rows}
    players = Player.objects.filter(is_active=True, pk__in=[data.get(SESSION_KEY) for data in sessions.values()])
    hashes = {str(player.pk): player.get_session_auth_hash() for player in players}
    return {
        key: int(data[SESSION_KEY])
        for key, data in sessions.items()
        if data.get(SESSION_KEY) in hashes
        and constant_time_compare(data.get(HASH_SESSION_KEY, ""), hashes[data[SESSION_KEY]])
    }


class LoginsMiddleware(MiddlewareMixin):
    """Logging out, changing player, signing up, a new password and a new resume link all replace the session's key."""

    def process_request(self, request: HttpRequest) -> None:
        if request.method == "POST" and (player_id := request.session.get(SESSION_KEY)):
            request.META["riposte.login"] = player_id, request.session.session_key

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        player_id, old_key = request.META.get("riposte.login", (None, None))
        if old_key and old_key != request.session.session_key:
            if carries_on := request.session.get(SESSION_KEY) == player_id:
                request.session.save()  # a session that was emptied gets its next key only now
            new_key = request.session.session_key if carries_on else None
            session_replaced.send_robust(Player, player_id=int(player_id), old_key=old_key, new_key=new_key)
        elif request.session.is_empty():
            # Or Django would delete the cookie, which another tab may have renewed since this request was sent.
            request.COOKIES.pop(settings.SESSION_COOKIE_NAME, None)
        return response

"""Django's sessions and allauth's backend, each with a cheaper lookup, since every request makes both."""

from typing import Any

from allauth.account.auth_backends import AuthenticationBackend
from django.conf import settings
from django.contrib.auth import BACKEND_SESSION_KEY
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts.models import Player
from runtime.rows import rows


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        for session in rows(Session, "session_key = %s", self.session_key):
            if session.expire_date > timezone.now():
                data = self.decode(session.session_data)
                if BACKEND_SESSION_KEY in data:  # a login from the first release names allauth's own
                    data[BACKEND_SESSION_KEY] = settings.AUTHENTICATION_BACKENDS[0]
                return data
        return super().load()  # which also forgets the key


class Backend(AuthenticationBackend):  # type: ignore[misc]
    def get_user(self, user_id: int) -> Player | None:
        return next(iter(rows(Player, "id = %s AND is_active", user_id)), None)

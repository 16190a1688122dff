"""Making tokens, and finding out whose one is."""

import hashlib
import secrets

from django.http import HttpRequest
from ninja.security import HttpBearer

from accounts.models import Player
from fights.api.models import Token

PREFIX = "riposte_"  # so that one which leaks can be recognised for what it is
HOLDER = "riposte.token_holder"  # in a request's META


def issue_token(*, player: Player, name: str) -> str:
    """Returns the secret, which nobody can be shown again."""
    secret = PREFIX + secrets.token_hex(24)
    Token.objects.create(owner=player, name=name, digest=_digest(secret))
    return secret


def revoke_all(guest: Player, **signal: object) -> None:
    """Whoever had the guest's old resume link could have made a token with it."""
    guest.tokens.all().delete()


class BearerToken(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> Player | None:
        """It is asked twice for each request: whether this is a member, and then who."""
        if HOLDER not in request.META:
            request.META[HOLDER] = Player.objects.filter(tokens__digest=_digest(token), is_active=True).first()
        holder: Player | None = request.META[HOLDER]
        return holder


class Call(HttpRequest):
    """A request whose token was good. Its cookies, if it has any, count for nothing."""

    auth: Player


def _digest(secret: str) -> str:
    # 192 random bits cannot be guessed, so a slow hash would add nothing but delay.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()

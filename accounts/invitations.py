"""Who may make an account. The session holds the link that they came by, so that it outlasts a trip to Discord."""

from allauth.core.exceptions import ImmediateHttpResponse
from django.db.models import F
from django.http import HttpRequest
from django.shortcuts import redirect

from accounts import first_host
from accounts.models import Invitation, Player, SiteSettings

HELD = "invitation"  # in the session


def works(secret: str) -> bool:
    return Invitation.objects.working().filter(secret=secret).exists() or first_host.is_link(secret)


def may_sign_up(request: HttpRequest) -> bool:
    return SiteSettings.current().allows_signups or works(request.session.get(HELD, ""))


def redeem(request: HttpRequest, player: Player) -> None:
    """Call it in the transaction that makes the account, which is undone if someone has just taken the last place."""
    secret = request.session.pop(HELD, "")
    took_a_place = Invitation.objects.working().filter(secret=secret).update(uses=F("uses") + 1)
    if not (took_a_place or first_host.claim(secret, player) or SiteSettings.current().allows_signups):
        raise ImmediateHttpResponse(redirect("account_signup"))

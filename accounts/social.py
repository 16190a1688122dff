"""Signing in with Discord, whose routes and buttons exist only once the host sets it up: docs/hosts/discord.md."""

from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from typing import Any, NoReturn

from allauth.account.adapter import get_adapter
from allauth.core.exceptions import ImmediateHttpResponse
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from allauth.socialaccount.models import SocialAccount, SocialLogin
from allauth.socialaccount.providers.base import AuthError, AuthProcess, ProviderException
from allauth.socialaccount.providers.discord.views import DiscordOAuth2Adapter, oauth2_login
from allauth.socialaccount.providers.oauth2.views import OAuth2CallbackView
from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_GET, require_POST

from accounts import invitations
from accounts.fields import NameField
from accounts.guests import bring_along, guest_at, player_or_404
from accounts.logins import session_replaced
from accounts.models import Player
from runtime.limits import Limit, address_of

KEPT_OF_A_PROFILE = ("id", "username", "global_name")

View = Callable[[HttpRequest], HttpResponse]


def is_set_up() -> bool:
    return "APP" in settings.SOCIALACCOUNT_PROVIDERS["discord"]


def context(request: HttpRequest) -> dict[str, bool]:
    return {"offers_discord": is_set_up()}


def if_set_up(view: View) -> View:
    @wraps(view)
    def guarded(request: HttpRequest) -> HttpResponse:
        if not is_set_up():
            raise Http404
        return view(request)

    return guarded


@if_set_up
@require_POST
def leave_for_discord(request: HttpRequest) -> HttpResponse:
    """Browsers hold a form's redirects to the CSP's form-action. A page that moves on at once needs no hole in it."""
    Limit.LOGINS.spend(address_of(request))
    address = oauth2_login(request)["Location"]
    response = render(request, "accounts/to_discord.html", {"address": address})
    response["Refresh"] = f"0; url={address}"
    return response


@if_set_up
@require_GET
def return_from_discord(request: HttpRequest) -> HttpResponse:
    """This is the one GET that can replace a session, so `LoginsMiddleware` is not watching."""
    player_id, old_key = request.user.pk, request.session.session_key
    response: HttpResponse = OAuth2CallbackView.adapter_view(ProfileReader)(request)
    if player_id and old_key != request.session.session_key:
        request.session.save()
        new_key = request.session.session_key if request.user.pk == player_id else None
        session_replaced.send_robust(Player, player_id=player_id, old_key=old_key, new_key=new_key)
    return response


@if_set_up
@require_POST
@login_required
def disconnect(request: HttpRequest) -> HttpResponse:
    player = player_or_404(request)
    if player.has_usable_password():
        SocialAccount.objects.filter(user=player).delete()
        messages.success(request, "Discord is disconnected.")
    else:
        messages.error(request, "Set a password first, or you would have no way to log in.")
    return redirect("profile")


class ProfileReader(DiscordOAuth2Adapter):  # type: ignore[misc]
    def complete_login(self, request: HttpRequest, app: Any, token: Any, **reply: Any) -> SocialLogin:
        """allauth would store the whole profile, and would take an error for one."""
        with SocialAdapter().get_requests_session() as session:
            profile = session.get(self.profile_url, headers={"Authorization": f"Bearer {token.token}"}).json()
        if not isinstance(profile, dict) or not profile.get("id"):
            raise ProviderException("Discord sent no profile.")
        kept = {key: profile.get(key) for key in KEPT_OF_A_PROFILE}
        return self.get_provider().sociallogin_from_response(request, kept)


class SocialAdapter(DefaultSocialAccountAdapter):  # type: ignore[misc]
    def new_user(self, request: HttpRequest, sociallogin: SocialLogin) -> Player:
        """Never the guest: allauth fills this in before it knows whether the Discord account has a player already."""
        return Player()

    def populate_user(self, request: HttpRequest, sociallogin: SocialLogin, data: dict[str, Any]) -> Player:
        player: Player = sociallogin.user
        player.username = data.get("username") or ""
        with suppress(ValidationError):  # a player with no name goes by their username
            player.name = NameField().clean(sociallogin.account.extra_data["global_name"] or player.username)
        return player

    @transaction.atomic
    def save_user(self, request: HttpRequest, sociallogin: SocialLogin, form: Any = None) -> Player:
        player: Player = super().save_user(request, sociallogin, form)
        invitations.redeem(request, player)
        return player

    def pre_social_login(self, request: HttpRequest, sociallogin: SocialLogin) -> None:
        """Every refusal is made here, because allauth's next step logs out whoever is there."""
        present = request.user if isinstance(request.user, Player) else None
        guest = guest_at(request)
        is_connecting = present and not guest and sociallogin.state.get("process") == AuthProcess.CONNECT
        if not is_connecting:
            sociallogin.state["process"] = AuthProcess.LOGIN

        if sociallogin.is_existing:
            if not sociallogin.user.is_active:
                raise ImmediateHttpResponse(redirect("account_inactive"))
            if is_connecting and sociallogin.user != present:
                _turn_back(request, "That Discord account belongs to another player here.")
            if guest:
                _bring_along(request, guest, sociallogin.user)
        elif not is_connecting:
            if present and not guest:
                _turn_back(request, "That Discord account has no player here. Connect Discord to make it yours.")
            if not invitations.may_sign_up(request):
                _turn_back(request, "This site is not taking new accounts, and that Discord account has none here.")
            if guest:
                _give_an_account(request, guest, sociallogin)
                raise ImmediateHttpResponse(redirect(sociallogin.get_redirect_url(request) or "profile"))

    def get_connect_redirect_url(self, request: HttpRequest, socialaccount: SocialAccount) -> str:
        return reverse("profile")

    def on_authentication_error(self, request: HttpRequest, provider: Any, error: Any = None, **details: Any) -> None:
        if error == AuthError.CANCELLED:
            _turn_back(request, "You cancelled at Discord, so nothing has changed.")
        _turn_back(request, "Discord did not confirm who you are. Try again.")


def _give_an_account(request: HttpRequest, guest: Player, sociallogin: SocialLogin) -> None:
    """The guest stays the same player, and so keeps their fighters and fights."""
    guest.username = get_adapter().generate_unique_username([sociallogin.user.username, guest.name, "player"])
    guest.become_an_account(sociallogin.user.name)
    guest.set_unusable_password()  # a new one, which logs out every browser that came in by the resume link
    with transaction.atomic():
        invitations.redeem(request, guest)
        sociallogin.connect(request, guest)
    auth.update_session_auth_hash(request, guest)
    messages.success(
        request, "You have an account now, with all your fighters and fights. Log in with Discord in any other browser."
    )


def _bring_along(request: HttpRequest, guest: Player, player: Player) -> None:
    try:
        bring_along(request, guest, player)
    except ValidationError as refusal:
        _turn_back(request, f"{refusal.message} Save your resume link, log out, and try again.")


def _turn_back(request: HttpRequest, why: str) -> NoReturn:
    messages.error(request, why)
    raise ImmediateHttpResponse(redirect("profile" if request.user.is_authenticated else "account_login"))

from datetime import timedelta

from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth.hashers import make_password
from django.core.exceptions import PermissionDenied
from django.db.models import Q
from django.dispatch import Signal
from django.http import Http404, HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts.links import new_secret
from accounts.models import Player, SiteSettings
from runtime.limits import Limit, address_of

RETRY_WINDOW = timedelta(minutes=5)

resume_link_revoked = Signal()  # with the `guest`
# With the `guest` and that `player`. The receiver makes them one, or raises a ValidationError that says why not.
guest_has_an_account = Signal()


class GuestsClosed(PermissionDenied):
    def __init__(self) -> None:
        super().__init__("This site is not taking new guests.")


def create_guest(*, name: str, username: str = "") -> Player:
    if not SiteSettings.current().takes_guests:
        raise GuestsClosed
    guest, _ = Player.objects.get_or_create(
        username=username or f"guest-{new_secret()}",
        defaults={
            "name": name,
            "has_chosen_name": bool(name),
            "is_guest": True,
            "resume_secret": new_secret(),
            "password": make_password(None),
        },
    )
    return guest


def start_as_guest(request: HttpRequest, *, name: str) -> Player:
    """A double click sends one form twice before any cookie comes back. Both times get the same guest."""
    guest = just_started(request)
    if guest is None:
        Limit.GUESTS.spend(address_of(request))
        username = _username_for_form(request)
        stale = Player.objects.filter(~_is_new_guest(), username=username).exists()
        guest = create_guest(name=name, username="" if stale else username)
    log_in(request, guest)
    return guest


def just_started(request: HttpRequest) -> Player | None:
    """The guest whom this very form made a moment ago."""
    return Player.objects.filter(_is_new_guest(), username=_username_for_form(request)).first()


def recognise_retry(request: HttpRequest) -> None:
    """The second of two clicks comes with no cookie, from the guest whom the first has just made."""
    if request.method == "POST" and not request.user.is_authenticated and (guest := just_started(request)):
        log_in(request, guest)


def log_in(request: HttpRequest, player: Player) -> None:
    auth.login(request, player, settings.AUTHENTICATION_BACKENDS[0])


def bring_along(request: HttpRequest, guest: Player, player: Player) -> None:
    guest_has_an_account.send(Player, guest=guest, player=player)
    messages.success(request, "What you made as a guest is in your account now.")


def guest_at(request: HttpRequest) -> Player | None:
    return request.user if isinstance(request.user, Player) and request.user.is_guest else None


def replace_resume_link(*, guest: Player) -> None:
    """Also logs out every browser that came in by the old link."""
    guest.resume_secret = new_secret()
    guest.set_unusable_password()
    guest.save(update_fields=["resume_secret", "password"])
    resume_link_revoked.send(Player, guest=guest)


def player_or_404(request: HttpRequest) -> Player:
    if not isinstance(request.user, Player):
        raise Http404
    return request.user


def _is_new_guest() -> Q:
    return Q(is_guest=True, is_active=True, date_joined__gte=timezone.now() - RETRY_WINDOW)


def _username_for_form(request: HttpRequest) -> str:
    # The form's CSRF token is random for each page, and only that browser has it.
    token = request.POST.get("csrfmiddlewaretoken") or new_secret()
    return f"guest-{salted_hmac('guest', token, algorithm='sha256').hexdigest()[:32]}"

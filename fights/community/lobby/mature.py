"""Who is shown a mature fight, and the adults-only notice that stands before one."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.models import Player, SiteSettings
from fights.community.lobby.models import MatureOptIn
from fights.models import Fight
from runtime.requests import Request

PASSED = "passed_mature_notice"  # in the session: the ids of fights, the latest last
MOST_REMEMBERED = 100


def has_opted_in(viewer: object) -> bool:
    return isinstance(viewer, Player) and MatureOptIn.objects.filter(player=viewer).exists()


def is_shown_mature(viewer: object) -> bool:
    """It takes both their own wish and the host's leave."""
    return has_opted_in(viewer) and SiteSettings.current().allows_mature


def mature_context(viewer: object) -> dict[str, bool]:
    """For a page that offers to show mature fights, or to stop."""
    return {"allows_mature": SiteSettings.current().allows_mature, "shows_mature": has_opted_in(viewer)}


def set_opt_in(*, player: Player, wanted: bool) -> None:
    if wanted:
        MatureOptIn.objects.get_or_create(player=player)
    else:
        MatureOptIn.objects.filter(player=player).delete()


def notice_before(request: Request, fight: Fight) -> HttpResponse | None:
    """What to answer with in place of the fight, if anything. A link preview gets this, so it names nothing."""
    if not fight.is_mature or fight.admits(request.user):
        return None
    if not SiteSettings.current().allows_mature:
        return render(request, "lobby/mature_is_off.html", status=404)
    if fight.pk in request.session.get(PASSED, []) or has_opted_in(request.user):
        return None
    # A download, or a piece of a page, must not take the notice for what it asked for.
    is_a_page = request.path.endswith("/") and not request.htmx
    context = {"fight_id": fight.pk, "content_note": fight.content_note}
    return render(request, "lobby/adults_only.html", context, status=200 if is_a_page else 403)


def let_past(request: HttpRequest, fight_id: int) -> None:
    request.session[PASSED] = [*request.session.get(PASSED, []), fight_id][-MOST_REMEMBERED:]


def forget_passes(request: HttpRequest) -> None:
    request.session.pop(PASSED, None)

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.guests import player_or_404
from fights.community.notices.models import Kind, Notice, count_unread
from fights.community.notices.triggers import FOLLOWER, read_notices
from fights.core.numbers import whole_number

SHOWN = 100


@login_required
@require_safe
def notices(request: HttpRequest) -> HttpResponse:
    theirs = Notice.objects.filter(player=player_or_404(request)).exclude(kind=Kind.TEST)
    latest = theirs.select_related("fight").only("text", "path", "created_at", "read_at", "fight__title")
    shown = list(latest[:SHOWN])
    theirs.filter(fight=None).mark_read()  # these have no fight to open
    return render(request, "notices/list.html", {"notices": shown})


@require_POST
def read_all(request: HttpRequest) -> HttpResponse:
    Notice.objects.filter(player=player_or_404(request)).mark_read()
    return redirect("notices")


@require_http_methods(["GET", "POST"])
def count(request: HttpRequest) -> HttpResponse:
    """How many are unread. A page whose player is looking at a fight posts its id, and that reads its notices."""
    player = player_or_404(request)
    if fight_id := whole_number(request.POST.get("fight")):
        read_notices(player, fight_id)
    elif fight_id := whole_number(request.GET.get("fight")):
        FOLLOWER.catch_up(fight_id)  # a page asks as soon as its fight changes, which may be before the notice is made
    return JsonResponse({"unread": count_unread(player.pk)})

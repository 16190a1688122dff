"""Where a player's notices go."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from accounts.guests import player_or_404
from accounts.links import new_secret
from accounts.logins import logged_in
from fights.community.notices.forms import DiscordForm, PushForm
from fights.community.notices.models import Channel, Destination, Kind, Notice
from fights.community.notices.telling import notify
from fights.community.notices.transports import mail, push, vapid
from runtime.limits import Limit


@login_required
def notice_settings(request: HttpRequest) -> HttpResponse:
    player = player_or_404(request)
    webhook = player.destinations.filter(channel=Channel.DISCORD).first()
    form = DiscordForm(
        request.POST or None,
        initial={"discord_id": webhook.discord_id if webhook else ""},
        saved_address=webhook.address if webhook and webhook.is_on else "",
    )
    if form.is_valid():
        origin = request.build_absolute_uri("/").removesuffix("/")
        saved = {**form.cleaned_data, "origin": origin, "is_on": True}
        player.destinations.update_or_create(channel=Channel.DISCORD, defaults=saved)
        return _back(request, "Your notices will go to Discord.")

    subscriptions = player.destinations.filter(channel=Channel.PUSH)
    browsers = logged_in(list(subscriptions.values_list("session_key", flat=True)))
    context = {
        "push_key": vapid.public_key(),
        "pushes_here": request.session.session_key in browsers,
        "other_browsers": len(browsers.keys() - {request.session.session_key}),
        "email": mail.verified_address(player),
        "inbox": mail.inbox_of(player),
        "webhook": webhook,
        "form": form,
    }
    return render(request, "notices/settings.html", context)


@require_POST
def subscribe_to_push(request: HttpRequest) -> HttpResponse:
    player, form = player_or_404(request), PushForm(request.POST)
    if not form.is_valid():
        return HttpResponse(form.non_field_errors()[0], content_type="text/plain; charset=utf-8", status=400)
    session_key = request.session.session_key or ""
    push.subscribe(player=player, session_key=session_key, address=form.cleaned_data["endpoint"], keys=form.keys)
    return HttpResponse(status=204)


@require_POST
def switch(request: HttpRequest) -> HttpResponse:
    player = player_or_404(request)
    browsers, here = player.destinations.filter(channel=Channel.PUSH), request.session.session_key
    match request.POST.get("switch"):
        case "this-browser-off":
            browsers.filter(session_key=here).delete()
        case "other-browsers-off":
            browsers.exclude(session_key=here).delete()
        case "discord-off":
            player.destinations.filter(channel=Channel.DISCORD).delete()
        case "email-on" | "email-off" as choice if inbox := mail.inbox_of(player):
            inbox.is_on = choice == "email-on"
            inbox.save(update_fields=["is_on"])
    return redirect("notice_settings")


@require_POST
def send_test(request: HttpRequest) -> HttpResponse:
    player = player_or_404(request)
    Limit.TEST_NOTICES.spend(player.pk)
    text, path = "This is a test. Your notices will arrive like this.", reverse("notices")
    with transaction.atomic():
        notify(players=[player], fight=None, kind=Kind.TEST, text=text, path=path, once=new_secret())
        Notice.objects.filter(player=player, kind=Kind.TEST).mark_read()
    return _back(request, "A test is on its way to everything that is turned on.")


@csrf_exempt  # a mail app posts here with no cookie: the secret is the proof
def unsubscribe(request: HttpRequest, secret: str) -> HttpResponse:
    """Opening the link only asks, because mail scanners open links."""
    inbox = get_object_or_404(Destination, channel=Channel.EMAIL, unsubscribe_secret=secret)
    if request.method == "POST":
        inbox.is_on = False
        inbox.save(update_fields=["is_on"])
    return render(request, "notices/unsubscribe.html", {"inbox": inbox})


def _back(request: HttpRequest, message: str) -> HttpResponse:
    messages.success(request, message)
    return redirect("notice_settings")

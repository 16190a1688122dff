"""Where a player's notices go."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe

from accounts.guests import player_or_404
from accounts.links import new_secret
from accounts.logins import logged_in
from accounts.models import Player
from fights.community.notices.announcing import pings
from fights.community.notices.forms import DiscordForm, PingForm, PushForm
from fights.community.notices.models import Channel, Destination, Health, Kind, Notice, Purpose, Webhook
from fights.community.notices.telling import notify
from fights.community.notices.transports import mail, push, vapid
from runtime.limits import Limit
from runtime.requests import origin_of, plain_refusal


@login_required
def notice_settings(request: HttpRequest) -> HttpResponse:
    player = player_or_404(request)
    webhook = player.destinations.filter(channel=Channel.DISCORD).first()
    is_about_pings, pinged_as = "pings" in request.POST, pings.id_to_ping(player)
    ping_form = PingForm(
        request.POST if is_about_pings else None,
        initial={"is_on": bool(pinged_as), "discord_id": pinged_as},
        is_signed_in=bool(pings.signed_in_id(player)),
    )
    if ping_form.is_valid():
        return _back(request, _set_pings(player, **ping_form.cleaned_data))
    form = DiscordForm(
        None if is_about_pings else request.POST or None,
        initial={"discord_id": webhook.discord_id if webhook else ""},
        saved_address=webhook.address if webhook and webhook.health != Health.GONE else "",
    )
    if form.is_valid():
        chosen = {**form.cleaned_data, "origin": origin_of(request)}
        player.destinations.update_or_create(channel=Channel.DISCORD, defaults=chosen)
        player.destinations.filter(channel=Channel.DISCORD).resume()
        return _back(request, "Your notices will go to Discord.")

    subscriptions = player.destinations.filter(channel=Channel.PUSH)
    logins = logged_in([each.session_key for each in subscriptions])
    browsers = {each.session_key: each for each in subscriptions if each.session_key in logins}
    context = {
        "push_key": vapid.public_key(),
        "this_browser": browsers.pop(request.session.session_key or "", None),
        "other_browsers": len(browsers),
        "other_halted_browsers": sum(each.is_halted for each in browsers.values()),
        "email": mail.verified_address(player),
        "inbox": mail.inbox_of(player),
        "webhook": webhook,
        "form": form,
        "ping_form": ping_form,
        "ping_channel": Webhook.serving(Purpose.PINGS),
    }
    return render(request, "notices/settings.html", context)


@require_POST
def subscribe_to_push(request: HttpRequest) -> HttpResponse:
    player, form = player_or_404(request), PushForm(request.POST)
    if why := push.obstacle(form.cleaned_data["endpoint"]) if form.is_valid() else form.non_field_errors()[0]:
        return plain_refusal(why, 400)
    session_key = request.session.session_key or ""
    push.subscribe(player=player, session_key=session_key, address=form.cleaned_data["endpoint"], keys=form.keys)
    return HttpResponse(status=204)


@require_safe
@never_cache
def subscription(request: HttpRequest) -> HttpResponse:
    """What the service worker needs to renew this browser's subscription. It has none if notices are off here."""
    browsers = player_or_404(request).destinations.filter(channel=Channel.PUSH)
    if not (here := browsers.filter(session_key=request.session.session_key).first()):
        return HttpResponse(status=204)
    known = {"endpoint": here.address, "gone": here.health == Health.GONE}
    return JsonResponse({**known, "key": vapid.public_key(), "token": get_token(request)})


@require_POST
def switch(request: HttpRequest) -> HttpResponse:
    player = player_or_404(request)
    browsers, here = player.destinations.filter(channel=Channel.PUSH), request.session.session_key
    match request.POST.get("switch"):
        case "this-browser-off":
            browsers.filter(session_key=here).delete()
        case "other-browsers-off":
            browsers.exclude(session_key=here).delete()
        case "push-again":
            browsers.filter(session_key=here).resume()
        case "discord-again" | "email-again" as choice:
            player.destinations.filter(channel=choice.removesuffix("-again")).resume()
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
    return _back(
        request, "A test is on its way to everything that is turned on. Load this page again to see if any refused it."
    )


@csrf_exempt  # a mail app posts here with no cookie: the secret is the proof
def unsubscribe(request: HttpRequest, secret: str) -> HttpResponse:
    """Opening the link only asks, because mail scanners open links."""
    inbox = get_object_or_404(Destination, channel=Channel.EMAIL, unsubscribe_secret=secret)
    if request.method == "POST":
        inbox.is_on = False
        inbox.save(update_fields=["is_on"])
    return render(request, "notices/unsubscribe.html", {"inbox": inbox})


def _set_pings(player: Player, *, is_on: bool, discord_id: str = "") -> str:
    if not is_on:
        player.destinations.filter(channel=Channel.PING).delete()
        return "You will not be pinged."
    player.destinations.update_or_create(channel=Channel.PING, defaults={"discord_id": discord_id})
    return "You have asked to be pinged on your turn."


def _back(request: HttpRequest, message: str) -> HttpResponse:
    messages.success(request, message)
    return redirect("notice_settings")

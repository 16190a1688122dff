from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.fields import NameField
from accounts.models import Player
from fights.community.mirrors import consent
from fights.community.mirrors.models import Mirror
from fights.community.notices.forms import WebhookField
from fights.core.access import played_fight
from fights.core.changes import Refused
from fights.core.numbers import whole_number
from fights.models import Fight


class MirrorForm(forms.Form):
    address = WebhookField()
    channel = NameField(
        label="Which channel is that?",
        help_text="The others never see the URL, so tell them: “#arena, on the Ink and Iron server”.",
        error_messages={"required": "Say where the posts would go."},
    )
    from_the_start = forms.BooleanField(required=False, initial=True)


def mirror_page(request: HttpRequest, fight_id: int) -> HttpResponse:
    fight, player = played_fight(request, fight_id)
    mirror = Mirror.objects.filter(fight=fight).first()
    posted = request.POST if request.POST.get("do") == "propose" else None
    form = MirrorForm(posted, initial={"channel": mirror.channel, "from_the_start": False} if mirror else None)
    if request.method == "POST" and not form.errors:
        try:
            _act(request, fight, player, form)
        except Refused as refusal:
            messages.error(request, str(refusal))
        return redirect("mirror", fight.pk)

    context = {
        "fight": fight,
        "form": form,
        "mirror": mirror,
        "obstacle": consent.obstacle(fight),
        "awaited": consent.yet_to_agree(mirror) if mirror else [],
        "site_channel": webhook if (webhook := consent.site_channel_for(fight)) and not webhook.is_halted else None,
        "is_alone": len(fight.people) == 1,
    }
    return render(request, "mirrors/mirror.html", context)


def _act(request: HttpRequest, fight: Fight, player: Player, form: MirrorForm) -> None:
    match request.POST.get("do", "").split():
        case ["propose"] if form.is_valid():
            consent.propose(fight_id=fight.pk, player=player, **form.cleaned_data)
        case ["propose-site"]:
            _propose_the_sites_channel(fight, player, from_the_start="from_the_start" in request.POST)
        case ["agree", shown] if mirror_id := whole_number(shown):
            consent.agree(fight_id=fight.pk, player=player, mirror_id=mirror_id)
        case ["withdraw"]:
            consent.withdraw(fight_id=fight.pk, player=player)
            messages.success(request, "Nothing more will be sent, and the webhook is forgotten.")
        case ["skip", shown] if claims := whole_number(shown):
            consent.skip(fight_id=fight.pk, claims=claims)
        case ["retry"]:
            consent.try_again(fight_id=fight.pk)


def _propose_the_sites_channel(fight: Fight, player: Player, *, from_the_start: bool) -> None:
    if not (webhook := consent.site_channel_for(fight)):
        raise Refused("The host no longer offers that channel.")
    terms = {"address": webhook.address, "channel": webhook.name}
    consent.propose(fight_id=fight.pk, player=player, from_the_start=from_the_start, is_to_site_channel=True, **terms)

from typing import Any

from django import forms
from django.contrib import messages
from django.db import transaction
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from accounts.fields import NameField, TickField
from accounts.guests import player_or_404
from fights.community.mirrors.models import Mirror
from fights.community.moderation.staff import HOSTING, for_staff, log
from fights.community.notices.announcing import outbox
from fights.community.notices.forms import WebhookForm
from fights.community.notices.models import Purpose, Webhook
from fights.core.numbers import whole_number
from runtime.limits import Limit
from runtime.requests import origin_of


class ChannelForm(WebhookForm):
    name = NameField(
        label="Which channel is that?",
        help_text="Members never see the URL, so tell them: “#arena”.",
        error_messages={"required": "Say which channel it is."},
    )
    purposes = forms.MultipleChoiceField(  # type: ignore[call-arg]
        label="What goes there?",
        choices=Purpose.choices,
        widget=forms.CheckboxSelectMultiple,
        template_name="forms/ticks.html",
        error_messages={"required": "Tick at least one."},
    )
    is_private = TickField(
        "Only this site’s members can read that channel",
        "This matters while the site is for members only. Without it, messages then name no fight and no player.",
    )

    def __init__(self, webhook: Webhook | None, sent: Any) -> None:
        unserved = [purpose.value for purpose in Purpose if not Webhook.serving(purpose)]
        initial = {name: getattr(webhook, name) for name in ("name", "purposes", "is_private") if webhook}
        super().__init__(
            sent,
            auto_id=f"channel{webhook.pk if webhook else ''}_%s",
            initial=initial or {"purposes": unserved},
            saved_address=webhook.address if webhook else "",
        )
        self.webhook = webhook

    def clean_address(self) -> str:
        address = super().clean_address()
        if Webhook.objects.filter(address=address).exclude(pk=self.webhook.pk if self.webhook else 0).exists():
            raise forms.ValidationError("That webhook is connected already.")
        return address


@for_staff(HOSTING)
@transaction.atomic
def channels(request: HttpRequest) -> HttpResponse:
    webhooks = list(Webhook.objects.order_by("pk"))
    named = request.POST.get("channel")
    chosen = next((each for each in webhooks if str(each.pk) == named), None)
    is_saving = request.POST.get("do") == "save"
    edits = {each: ChannelForm(each, request.POST if is_saving and each == chosen else None) for each in webhooks}
    new = ChannelForm(None, request.POST if is_saving and not chosen else None)
    form = edits[chosen] if chosen else new
    if form.is_valid():
        _save(request, form)
    elif chosen and not is_saving:
        _act(request, chosen)
    if request.method == "POST" and not form.errors:
        return redirect("site_discord")
    shown = [(each, edits[each], _troubled_mirror(each)) for each in webhooks]
    return render(request, "hosting/discord.html", {"channels": shown, "new": new})


def _save(request: HttpRequest, form: ChannelForm) -> None:
    """A purpose that is ticked here leaves the channel that had it. What was waiting for it comes along."""
    sent = form.cleaned_data | {"origin": origin_of(request)}
    webhook = form.webhook or Webhook.objects.create(**sent)
    is_another = sent["address"] != form.saved_address
    afresh = {"claims": F("claims") + 1, "due_at": timezone.now()} if is_another else {}
    Webhook.objects.filter(pk=webhook.pk).update(**sent, **afresh)
    for other in Webhook.objects.exclude(pk=webhook.pk):
        other.purposes = [each for each in other.purposes if each not in sent["purposes"]]
        other.save(update_fields=["purposes"])
    if is_another:
        outbox.try_now(Webhook.objects.get(pk=webhook.pk))
    log(player_or_404(request), "Connected." if is_another else "Changed.", subject=f"Discord: {sent['name']}")
    messages.success(request, "Saved.")


def _act(request: HttpRequest, webhook: Webhook) -> None:
    match request.POST.get("do", "").split():
        case ["try"]:
            Limit.TEST_NOTICES.spend(request.user.pk)
            outbox.try_now(webhook)
        case ["skip", shown]:
            outbox.skip(webhook, whole_number(shown) or 0)
        case ["remove"]:
            webhook.delete()
            log(player_or_404(request), "Removed.", subject=f"Discord: {webhook.name}")
            messages.success(request, "Nothing more will be sent there.")


def _troubled_mirror(webhook: Webhook) -> str:
    """Mirrors send for themselves, so they may know of a fault before the webhook does."""
    theirs = Mirror.objects.filter(is_to_site_channel=True, address=webhook.address).exclude(trouble="")
    return theirs.values_list("trouble", flat=True).last() or ""

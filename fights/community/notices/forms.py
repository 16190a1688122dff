from typing import Any

from django import forms
from pywebpush import WebPushException

from accounts.fields import TickField
from fights.community.notices.transports import discord, push


class PushForm(forms.Form):
    """A browser's subscription."""

    endpoint = forms.CharField()
    p256dh = forms.RegexField(r"\A[A-Za-z0-9_-]{87}=?\Z")
    auth = forms.RegexField(r"\A[A-Za-z0-9_-]{22}(==)?\Z")

    def clean(self) -> None:
        if not push.ADDRESS.fullmatch(self.cleaned_data.get("endpoint", "")):
            raise forms.ValidationError("This browser uses a push service that Riposte does not know.")
        try:
            push.encrypted("A trial of the keys", self.keys)
        except (KeyError, ValueError, WebPushException):
            raise forms.ValidationError("This browser gave keys that cannot be used.") from None

    @property
    def keys(self) -> dict[str, str]:
        return {name: self.cleaned_data[name] for name in ("p256dh", "auth")}


class WebhookField(forms.CharField):
    """Takes a webhook's URL in any form that Discord gives, and cleans it to the one form that is allowed."""

    def __init__(self) -> None:
        super().__init__(
            label="Webhook URL",
            help_text="In Discord: Edit Channel, Integrations, Webhooks, Copy Webhook URL.",
            widget=forms.URLInput({"autocomplete": "off"}),
            error_messages={"required": "Paste the webhook's URL."},
        )

    def clean(self, value: Any) -> str:
        if not (copied := super().clean(value)):
            return ""
        if not (address := discord.address_from(copied)):
            raise forms.ValidationError("That is not a Discord webhook. One starts https://discord.com/api/webhooks/")
        return address


def discord_id_field(why: str) -> forms.RegexField:
    return forms.RegexField(
        r"\A[0-9]{17,20}\Z",
        label="Your Discord user ID",
        help_text=f"{why} Turn on Developer Mode, open your own profile, and Copy User ID.",
        required=False,
        strip=True,
        widget=forms.TextInput({"inputmode": "numeric", "autocomplete": "off"}),
        error_messages={"invalid": "That should be a number of 17 to 20 digits, not your username."},
    )


class PingForm(forms.Form):
    prefix = "ping"

    is_on = TickField("Ping me there on my turn")
    discord_id = discord_id_field("Discord knows you by it.")

    def __init__(self, *args: Any, is_signed_in: bool, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if is_signed_in:
            del self.fields["discord_id"]

    def clean(self) -> None:
        if self.cleaned_data["is_on"] and self.cleaned_data.get("discord_id") == "":
            self.add_error("discord_id", "Paste your ID, or there is nobody to ping.")


class WebhookForm(forms.Form):
    address = WebhookField()

    def __init__(self, *args: Any, saved_address: str = "", **kwargs: Any) -> None:
        """A saved address is a secret, so it is never shown again. Leaving the box empty keeps it."""
        super().__init__(*args, **kwargs)
        self.saved_address = saved_address
        if saved_address:
            self.fields["address"].required = False
            self.fields["address"].help_text = "Leave this empty to keep the one that is saved."

    def clean_address(self) -> str:
        return str(self.cleaned_data["address"] or self.saved_address)


class DiscordForm(WebhookForm):
    discord_id = discord_id_field("Optional, to be pinged.")

from typing import Any

from django import forms
from django.http import HttpRequest

from accounts.fields import NameField
from accounts.guests import GuestsClosed, start_as_guest
from accounts.models import Player, SiteSettings


def player_name_field() -> NameField:
    field = NameField(label="Your name", error_messages={"required": "Type a name for others to know you by."})
    field.widget.attrs["autocomplete"] = "nickname"
    return field


class NameForm(forms.Form):
    name = player_name_field()


class NoNameField(forms.Field):
    """Stands where a stranger's name would be asked, and sends them to log in before they fill in the rest."""

    def __init__(self) -> None:
        super().__init__(template_name="moderation/no_name_field.html")

    def clean(self, value: Any) -> None:
        raise forms.ValidationError(str(GuestsClosed()))


class NewcomerForm(forms.Form):
    """A form that anyone can send: it asks a stranger's name, and makes them a guest."""

    def __init__(self, request: HttpRequest, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.request = request
        if not request.user.is_authenticated:
            self.site_settings = SiteSettings.current()
            self.fields["player_name"] = player_name_field() if self.site_settings.allows_guests else NoNameField()
            self.fields["player_name"].help_text = "Yours, not your fighter's. No account is needed."

    def player(self) -> Player:
        if isinstance(self.request.user, Player):
            return self.request.user
        return start_as_guest(self.request, name=self.cleaned_data["player_name"])

from typing import Any

from django import forms
from django.http import HttpRequest

from accounts.fields import NameField
from accounts.guests import GuestsClosed, start_as_guest
from accounts.models import Player, SiteSettings


def player_name_field() -> NameField:
    field = NameField(label="Your name", error_messages={"required": "Type a name for others to know you by."})
    field.widget.attrs |= {"autocomplete": "nickname", "data-kept": "name"}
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
    """A form that anyone can send: it asks a stranger's name, and makes them a guest.

    A player who has only sparred has no name yet, and is asked too, unless what the form does `is_private`.
    """

    def __init__(self, request: HttpRequest, *args: Any, is_private: bool = False, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.request = request
        if not isinstance(request.user, Player):
            self.site_settings = SiteSettings.current()
            self.fields["player_name"] = player_name_field() if self.site_settings.takes_guests else NoNameField()
            self.fields["player_name"].help_text = "Yours, not your fighter's. No account is needed."
        elif not (request.user.has_chosen_name or is_private):
            self.fields["player_name"] = player_name_field()
            self.fields["player_name"].help_text = "Yours, not your fighter's. Other players will see it."

    def player(self) -> Player:
        name = self.cleaned_data.get("player_name", "")
        if not isinstance(self.request.user, Player):
            return start_as_guest(self.request, name=name)
        if name:
            self.request.user.rename(name)
        return self.request.user

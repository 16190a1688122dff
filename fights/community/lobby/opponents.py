"""The part of a new challenge that says who may accept it."""

from typing import Any

from django import forms
from django.http import HttpRequest

from accounts.fields import NameField
from accounts.models import Player
from characters.liveforms import is_submitted
from fights.community.lobby.naming import find_player
from fights.community.profiles.visibility import can_see, listed_members
from fights.core.admission import possible_opponents
from fights.core.numbers import whole_number

LINK, LOBBY, PLAYER = "link", "lobby", "player"


class OpponentForm(forms.Form):
    audience = forms.ChoiceField(choices=[(each, each) for each in (LINK, LOBBY, PLAYER)], required=False)
    opponent_name = NameField(label="Their name", required=False, help_text="The player's, not their fighter's.")
    namesake = forms.CharField(required=False)

    def __init__(self, request: HttpRequest, *args: Any) -> None:
        super().__init__(*args)
        self.challenger = request.user
        self.namesakes: list[Player] = []
        self.opponent: Player | None = None
        self.asked_for = None
        if player_id := whole_number(request.GET.get("opponent")):
            found = possible_opponents(self.challenger).filter(pk=player_id).first()
            is_known = found and (can_see(found, self.challenger) or listed_members(self.challenger).contains(found))
            self.asked_for = found if is_known else None  # ids can be guessed
        if self.asked_for:
            self.initial = {"audience": PLAYER, "opponent_name": self.asked_for.name, "namesake": self.asked_for.pk}
        elif "lobby" in request.GET:
            self.initial = {"audience": LOBBY}

    def leave_out_names(self) -> None:
        del self.fields["opponent_name"]

    @property
    def chosen(self) -> str:
        asked = self["audience"].value()
        return str(asked) if asked == LOBBY or (asked == PLAYER and "opponent_name" in self.fields) else LINK

    def clean(self) -> None:
        if self.chosen != PLAYER:
            self.errors.pop("opponent_name", None)  # the field is out of sight
        elif "opponent_name" in self.cleaned_data:
            try:
                if not (name := self.cleaned_data["opponent_name"]):
                    raise forms.ValidationError("Type the name of the player to challenge.")
                self.opponent = find_player(name, self.cleaned_data.get("namesake"), asker=self.challenger)
            except forms.ValidationError as error:
                self.namesakes = getattr(error, "namesakes", [])
                self.add_error("opponent_name", error)

    def terms(self) -> dict[str, Any]:
        return {"challenged": self.opponent} if self.opponent else {"in_lobby": self.chosen == LOBBY}


class PlaceForm(forms.Form):
    """Whom a referee keeps one seat for. A name is looked up only when the whole form is submitted."""

    name = NameField(required=False)
    namesake = forms.CharField(required=False)

    def __init__(self, request: HttpRequest, seat: int, label: str) -> None:
        prefix = f"place{seat}"
        typed = {key: request.POST.get(f"{prefix}-{key}") for key in ("name", "namesake")}
        super().__init__(request.POST if is_submitted(request) else None, prefix=prefix, initial=typed)
        self.fields["name"].label = label
        self.referee, self.seat = request.user, seat
        self.namesakes: list[Player] = []
        self.player: Player | None = None

    def clean(self) -> None:
        try:
            if name := self.cleaned_data.get("name"):
                self.player = find_player(name, self.cleaned_data.get("namesake"), asker=self.referee)
        except forms.ValidationError as error:
            self.namesakes = getattr(error, "namesakes", [])
            self.add_error("name", error)

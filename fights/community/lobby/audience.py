"""The part of a new challenge that says who may accept it."""

from typing import Any

from django import forms
from django.http import HttpRequest

from accounts.fields import NameField
from accounts.models import Player
from accounts.names import plain
from fights.community.lobby.naming import likeliest, players_called
from fights.community.profiles.visibility import can_see, listed_members
from fights.core.admission import possible_opponents
from fights.core.numbers import whole_number

LINK, LOBBY, PLAYER = "link", "lobby", "player"


class AudienceForm(forms.Form):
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
                self.opponent = self._find(self.cleaned_data["opponent_name"])
            except forms.ValidationError as error:
                self.add_error("opponent_name", error)

    def terms(self) -> dict[str, Any]:
        return {"challenged": self.opponent} if self.opponent else {"in_lobby": self.chosen == LOBBY}

    def _find(self, name: str) -> Player:
        if not name:
            raise forms.ValidationError("Type the name of the player to challenge.")
        called = players_called(name, asker=self.challenger)
        if picked := called.filter(pk=whole_number(self.cleaned_data.get("namesake")) or 0).first():
            return picked
        found = list(called[:2])
        if len(found) == 1:
            return found[0]
        if not found and isinstance(self.challenger, Player) and plain(name) == plain(self.challenger.name):
            raise forms.ValidationError("That is your own name, and you cannot challenge yourself.")
        if not found:
            raise forms.ValidationError(f"No player called “{name}” can be challenged. Check the name, or send a link.")
        self.namesakes, count = likeliest(called, asker=self.challenger), called.count()
        more = ", or challenge them from their own page" if count > len(self.namesakes) else ""
        raise forms.ValidationError(f"{count:,} players have that name. Choose one{more}.")

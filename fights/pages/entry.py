"""What the challenge and the invite have in common: choosing a fighter to bring."""

from collections.abc import Collection
from functools import cached_property
from typing import Any

from django import forms

from accounts.forms import NewcomerForm
from characters.models import Character
from characters.roster import Candidate, adopt
from fights.core.seating import SALT

FIGHTERS_IN_VIEW = 4
FIGHTERS_ON_THE_PAGE = 16  # until all are asked for


def posted_salt(posted: Any) -> str:
    """The browser's share of the dice. Without one, the server makes its own."""
    salt: str = posted.get("salt", "")
    return salt if SALT.fullmatch(salt) else ""


class EntryForm(NewcomerForm):
    fighter = forms.CharField(error_messages={"required": "Choose a fighter."})
    agrees_to_listing = forms.BooleanField(required=False)
    is_ranked = forms.BooleanField(required=False)

    def offer(self, candidates: list[Candidate], already_fighting: Collection[str] = ()) -> None:
        self.candidates = candidates
        newcomers_first = sorted(candidates, key=lambda each: (each.character.name in already_fighting, each.is_a_boss))
        fit = (each.key for each in newcomers_first if not each.problem)
        self.initial["fighter"] = self.request.GET.get("fighter", next(fit, ""))

    @property
    def candidates_in_view(self) -> list[Candidate]:
        return self.candidates[:FIGHTERS_IN_VIEW]

    @property
    def has_candidates_left_out(self) -> bool:
        return len(self.candidates) > FIGHTERS_ON_THE_PAGE and "all" not in self.request.GET

    @cached_property
    def more_candidates(self) -> list[Candidate]:
        end, chosen = FIGHTERS_ON_THE_PAGE if self.has_candidates_left_out else len(self.candidates), self.chosen
        return self.candidates[FIGHTERS_IN_VIEW:end] + [each for each in self.candidates[end:] if each is chosen]

    @property
    def chosen(self) -> Candidate | None:
        return next((each for each in self.candidates if each.key == self["fighter"].value()), None)

    def clean_fighter(self) -> Candidate:
        chosen = self.chosen
        if chosen is None:
            raise forms.ValidationError("That fighter is no longer on offer. Choose again.")
        if chosen.problem:
            raise forms.ValidationError(chosen.refusal)
        return chosen

    def character(self) -> Character:
        return adopt(character=self.cleaned_data["fighter"].character, player=self.player())

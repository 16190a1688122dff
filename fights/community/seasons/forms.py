import re
from datetime import date
from typing import Any

from django import forms
from django.utils import timezone

from accounts.fields import NameField, ProseField
from accounts.models import Player
from fights.community.seasons.models import Season
from rulebooks import lookup

MOST_RANKS, LONGEST_RANK = 30, 40
WINS = r"(?P<wins>\d{1,6})\+?(?: ?wins?)?"
BETWEEN = r" ?[-–—:=,.)] ?"
# The ways to write a rank. Those with a mark between its parts come first, since a name can hold a number too.
RANK_LINES = [
    [re.compile(form, re.IGNORECASE) for form in (f"{WINS}{gap}(?P<name>.+)", f"(?P<name>.+?){gap}{WINS}")]
    for gap in (BETWEEN, " ")
]


class RanksField(ProseField):
    def prepare_value(self, value: Any) -> Any:
        return "\n".join(f"{wins}: {name}" for wins, name in value) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[tuple[int, str]]:
        ranks = sorted(
            _read_rank(line) for typed in super().clean(value).splitlines() if (line := " ".join(typed.split()))
        )
        if len(ranks) > MOST_RANKS:
            raise forms.ValidationError(f"A season can have {MOST_RANKS} ranks.")
        if len(dict(ranks)) < len(ranks):
            raise forms.ValidationError("Two ranks have the same number of wins.")
        return ranks


def _read_rank(line: str) -> tuple[int, str]:
    for patterns in RANK_LINES:
        readings = [found for pattern in patterns if (found := pattern.fullmatch(line))]
        if len(readings) == 1:
            return int(readings[0]["wins"]), NameField(longest=LONGEST_RANK).clean(readings[0]["name"])
    raise forms.ValidationError(f"Write “{line[:LONGEST_RANK]}” as its wins and its name, such as “10: Knight”.")


def day_field(label: str, help_text: str = "") -> forms.DateField:
    return forms.DateField(label=label, help_text=help_text, widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))


class SeasonForm(forms.ModelForm):  # type: ignore[type-arg]
    name = NameField()
    ruleset = forms.ChoiceField()
    starts_on = day_field("First day")
    ends_on = day_field("Last day", "A ranked fight counts if it ends on one of these days, in UTC.")
    ranks = RanksField(
        longest=2000, help_text="Optional. One on each line, with the wins that it takes, such as “10: Knight”."
    )

    class Meta:
        model = Season
        fields = ("name", "ruleset", "starts_on", "ends_on", "ranks")

    def __init__(self, host: Player, *args: Any, **how: Any) -> None:
        super().__init__(*args, **how)
        self.names = {each.key: each.guide.name for each in [*lookup.menu(), *lookup.starters()]}
        own = dict(host.rulebooks.filter(is_hidden=False).values_list("key", "name"))
        self.names |= own
        if self.instance.pk:
            self.names = {self.instance.ruleset: self.instance.ruleset_name}
            self.fields["ruleset"].disabled = True
            self.fields["starts_on"].disabled = self.instance.has_begun
        else:
            self.initial["starts_on"] = timezone.localdate()
        choices = [(key, f"{name} (yours)" if key in own else name) for key, name in self.names.items()]
        self.fields["ruleset"].choices = choices  # type: ignore[attr-defined]

    def clean_ends_on(self) -> date:
        day: date = self.cleaned_data["ends_on"]
        if day < timezone.localdate():
            raise forms.ValidationError("That day has passed.")
        if day < self.cleaned_data.get("starts_on", day):
            raise forms.ValidationError("That is before its first day.")
        return day

    def clean(self) -> None:
        if self.errors:
            return
        sent = self.cleaned_data
        self.instance.ruleset_name = self.names[sent["ruleset"]]
        others = Season.objects.filter(ruleset=sent["ruleset"]).exclude(pk=self.instance.pk)
        if clash := others.filter(starts_on__lte=sent["ends_on"], ends_on__gte=sent["starts_on"]).first():
            raise forms.ValidationError(f"“{clash}” has some of those days, and a ruleset has one season at a time.")
